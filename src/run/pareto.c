#include "run/pareto.h"

#include "io/checkpoint/front.h"
#include "io/format.h"
#include "io/replacement.h"
#include "run/champion_file.h"
#include "search/settings.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* BLIF, unless --output-format names another. */
static char *file_name(const struct options *options, unsigned level)
{
    const char *name = options->output_format;
    const char *extensions = format_named(name ? name : "blif")->extensions;
    return g_strdup_printf("level-%u%.*s", level, (int)strcspn(extensions, " "), extensions);
}

char *front_path(const struct options *options, unsigned level)
{
    g_autofree char *name = file_name(options, level);
    return g_build_filename(options->pareto, name, NULL);
}

char *front_table_path(const struct options *options)
{
    return g_build_filename(options->pareto, "front.csv", NULL);
}

bool front_prepare(const struct options *options, struct error *err)
{
    const char *folder = options->pareto;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return refuse(err, "cannot make the folder '%s': %s", folder, g_strerror(errno));
    g_autofree char *table = front_table_path(options);
    return path_check_writable(table, err);
}

static void print_point(FILE *csv, const struct checkpoint *record, const struct options *options,
                        const struct front_point *point)
{
    const struct saved_champion *best = &record->champions[point->level];
    const struct score *score = &point->score;
    g_autofree char *name = file_name(options, point->level);
    fprintf(csv, "%s,%u,%.12g,%u,%.10g,", name, best->size.gates,
            (double)best->size.cost / COST_SCALE, best->size.depth,
            score_error(score, METRIC_RATE));
    if (score->numeric)
        fprintf(csv, "%" PRIu64 ",%.10g,", score->worst_error, score_error(score, METRIC_MAE));
    else
        fputs(",,", csv);
    if (best->bounds.max_depth)
        fprintf(csv, "%u", best->bounds.max_depth);
    fprintf(csv, ",%s", bounds_error_text(&best->bounds, ' ').text);
    if (technology_is_library(record->technology))
        fprintf(csv, ",%.12g,%.12g", (double)best->size.cost / COST_SCALE,
                (double)best->size.delay / DELAY_SCALE);
    if (score->numeric && !record->technology)
        fprintf(csv, ",%.10g,%.10g,%.10g", score_error(score, METRIC_MSE),
                score_error(score, METRIC_MRE), score_error(score, METRIC_WCRE));
    else if (!record->technology)
        fputs(",,,", csv);
    if (!record->technology)
        fprintf(csv, ",%u,%u", best->size.ands, best->size.and_depth);
    fputc('\n', csv);
}

static bool write_table(const struct checkpoint *record, const struct options *options,
                        const struct front_point *front, unsigned count,
                        const struct deadline *patience, struct error *err)
{
    g_autofree char *path = front_table_path(options);
    struct replacement file;
    if (!replacement_open_until(&file, path, patience, err))
        return false;
    fprintf(file.stream, "file,gates,cost,depth,error_rate,wce,mae,max_depth,max_error%s%s\n",
            technology_is_library(record->technology) ? ",area,delay" : "",
            record->technology ? "" : ",mse,mre,wcre,ands,and_depth");
    for (unsigned i = 0; i < count; i++)
        print_point(file.stream, record, options, &front[i]);
    return replacement_commit(&file, err);
}

/* In this order, the CSV never names a file that is not there. */
bool front_write(const struct checkpoint *record, const struct options *options,
                 struct number_format number, const struct deadline *patience, struct error *err)
{
    unsigned count = 0;
    g_autofree struct front_point *front = checkpoint_front(record, number, &count);
    bool on_front[MAX_LEVELS] = {false};
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *path = front_path(options, front[i].level);
        if (!champion_write(record, front[i].level, options, path, patience, err))
            return false;
        on_front[front[i].level] = true;
    }
    if (!write_table(record, options, front, count, patience, err))
        return false;
    for (unsigned level = 0; level < MAX_LEVELS; level++) {
        g_autofree char *path = front_path(options, level);
        if (!on_front[level])
            unlink(path);
    }
    return true;
}
