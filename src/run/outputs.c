/* Writes the best circuits, each only after the plain evaluator has passed it. */
#include "cli/version.h"
#include "core/clock.h"
#include "core/score.h"
#include "io/format.h"
#include "run/run.h"
#include "run/settings.h"

#include <glib.h>
#include <inttypes.h>

/* The pause after a write is this many times its length, so writing takes at most 2% of a run. */
enum { PAUSE_FACTOR = 50 };

/* The folder of --pareto has no bearing on the circuits, so the command names a fixed one. */
char *run_repeat_command(const struct run *run, uint64_t epochs)
{
    struct options options = run->options;
    char folder[] = "front";
    options.pareto = options.pareto ? folder : NULL;
    return options_repeat_command(&options, epochs);
}

char *run_size_text(struct circuit_size size)
{
    GString *text = g_string_new("");
    g_string_printf(text, "%u gate%s, depth %u", size.gates, size.gates == 1 ? "" : "s",
                    size.depth);
    if (size.cost != (uint64_t)size.gates * COST_SCALE)
        g_string_append_printf(text, ", cost %.12g", (double)size.cost / COST_SCALE);
    return g_string_free(text, false);
}

/* No time, host or device: equal runs write equal bytes. */
static char *provenance(const struct run *run, unsigned level)
{
    const struct saved_champion *best = &run->record.champions[level];
    g_autofree char *size = run_size_text(best->size);
    g_autofree char *command = run_repeat_command(run, best->epoch);
    return g_strdup_printf("%s. Evolved and verified by evogate " EVOGATE_VERSION
                           ". To repeat it:\n%s",
                           size, command);
}

static bool verify(struct run *run, unsigned level)
{
    const struct saved_champion *best = &run->record.champions[level];
    if (!best->found || run->files.verified[level])
        return true;
    struct goal goal = run->settings.goal;
    if (level > 0)
        goal.bounds = best->bounds;
    struct error err;
    run->files.verified[level] = circuit_meets(&best->circuit, &run->record.table, &goal, &err);
    if (run->files.verified[level])
        return true;
    fail_context(&err, "a fault in evogate: its best circuit failed verification and is withheld");
    err.kind = ERROR_FAILURE;
    run_note_failure(run, &err);
    return false;
}

bool run_verify(struct run *run)
{
    bool ok = true;
    for (unsigned level = 0; ok && level < run->record.levels; level++)
        ok = verify(run, level);
    return ok;
}

/* A stream such as "-" or /dev/null has no extension to go by, and gets BLIF unless told. */
struct write_options run_writing(const struct options *options, const char *path,
                                 const char *comment)
{
    struct write_options writing = writing_from_options(options, comment);
    if (!writing.format && path_is_stream(path) && !*path_extension(path))
        writing.format = "blif";
    return writing;
}

bool run_write_circuit(struct run *run, unsigned level, const char *path)
{
    if (!verify(run, level))
        return false;
    g_autofree char *comment = provenance(run, level);
    const struct write_options writing = run_writing(&run->options, path, comment);
    struct error err;
    if (circuit_write(&run->record.champions[level].circuit, path, &writing, &err))
        return true;
    err.kind = ERROR_FAILURE;
    run_note_failure(run, &err);
    return false;
}

char *run_best_as_blif(const struct run *run)
{
    char *text = NULL;
    size_t size = 0;
    const struct replacement memory = {.path = "-", .stream = open_memstream(&text, &size)};
    if (!memory.stream)
        return NULL;
    g_autofree char *comment = provenance(run, 0);
    const struct write_options writing = writing_from_options(&run->options, comment);
    struct error ignored;
    format_named("blif")->write_circuit(&run->record.champions[0].circuit, &memory, &writing,
                                        &ignored);
    fclose(memory.stream);
    return text;
}

/* A stream cannot take back what it was given, so it gets the last circuit only. */
static void write_best(struct run *run, bool last)
{
    struct run_files *files = &run->files;
    const option_list *outputs = &run->options.output;
    if (files->best_unwritten)
        files->best_is_safe = false;
    bool all_written = true;
    for (size_t i = 0; i < outputs->count; i++) {
        if (!(path_is_stream(outputs->items[i]) ? last : files->best_unwritten))
            continue;
        const bool written = run_write_circuit(run, 0, outputs->items[i]);
        files->best_is_safe |= written;
        all_written &= written;
    }
    files->best_unwritten &= !all_written;
}

void run_write_outputs(struct run *run)
{
    struct run_files *files = &run->files;
    struct run_times *times = &run->times;
    const bool last = run->stop != STOP_NONE;
    const double start = clock_seconds();
    if (!last && (start < times->next_write || !(files->best_unwritten || files->front_unwritten)))
        return;
    if (last)
        run_verify(run);
    if (run->record.champions[0].found)
        write_best(run, last);
    if (files->front_unwritten && run_verify(run))
        run_write_front(run);
    files->front_unwritten = false;
    const double took = clock_seconds() - start;
    times->longest_write = MAX(times->longest_write, took);
    times->next_write = start + (PAUSE_FACTOR * took);
}
