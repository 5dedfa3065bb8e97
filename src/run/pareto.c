/* The folder of --pareto: a circuit for each point of the front, and front.csv, which lists them.
 */
#include "io/checkpoint/front.h"
#include "io/format.h"
#include "run/run.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* BLIF, unless --output-format names another. */
static char *file_name(const struct run *run, unsigned level)
{
    const char *name = run->options.output_format;
    const char *extensions = format_named(name ? name : "blif")->extensions;
    return g_strdup_printf("level-%u%.*s", level, (int)strcspn(extensions, " "), extensions);
}

char *run_front_path(const struct run *run, unsigned level)
{
    g_autofree char *name = file_name(run, level);
    return g_build_filename(run->options.pareto, name, NULL);
}

char *run_front_table_path(const struct run *run)
{
    return g_build_filename(run->options.pareto, "front.csv", NULL);
}

static void print_point(FILE *csv, const struct run *run, const struct front_point *point)
{
    static const char *const metrics[] = {
        [METRIC_WCE] = "wce", [METRIC_MAE] = "mae", [METRIC_RATE] = "rate"};
    const struct saved_champion *best = &run->record.champions[point->level];
    const struct score *score = &point->score;
    const double rows = (double)MAX(score->rows, 1);
    g_autofree char *name = file_name(run, point->level);
    fprintf(csv, "%s,%u,%.12g,%u,%.10g,", name, best->size.gates,
            (double)best->size.cost / COST_SCALE, best->size.depth,
            (double)score->wrong_rows / rows);
    if (score->numeric)
        fprintf(csv, "%" PRIu64 ",%.10g,", score->worst_error, (double)score->total_error / rows);
    else
        fputs(",,", csv);
    if (best->bounds.max_depth)
        fprintf(csv, "%u", best->bounds.max_depth);
    fputc(',', csv);
    if (best->bounds.metric != METRIC_EXACT)
        fprintf(csv, "%s=%.16g", metrics[best->bounds.metric],
                (double)best->bounds.max_error_millionths / BOUND_SCALE);
    fputc('\n', csv);
}

static bool write_table(const struct run *run, const struct front_point *front, unsigned count,
                        struct error *err)
{
    g_autofree char *path = run_front_table_path(run);
    struct replacement file;
    if (!replacement_open(&file, path, err))
        return false;
    fputs("file,gates,cost,depth,error_rate,wce,mae,max_depth,max_error\n", file.stream);
    for (unsigned i = 0; i < count; i++)
        print_point(file.stream, run, &front[i]);
    return replacement_commit(&file, err);
}

/* In this order, the CSV never names a file that is not there. */
void run_write_front(struct run *run)
{
    unsigned count = 0;
    g_autofree struct front_point *front =
        checkpoint_front(&run->record, run->settings.goal.number, &count);
    bool on_front[MAX_LEVELS] = {false};
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *path = run_front_path(run, front[i].level);
        if (!run_write_circuit(run, front[i].level, path))
            return;
        on_front[front[i].level] = true;
    }
    struct error err;
    if (!write_table(run, front, count, &err)) {
        run_note_failure(run, &err);
        return;
    }
    for (unsigned level = 0; level < MAX_LEVELS; level++) {
        g_autofree char *path = run_front_path(run, level);
        if (!on_front[level])
            unlink(path);
    }
}
