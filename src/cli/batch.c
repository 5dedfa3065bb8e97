/* evogate batch: lists the tables, hands them to a series, and prints a line for each. */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/facts.h"
#include "cli/launch.h"
#include "cli/messages.h"
#include "cli/signals.h"
#include "core/clock.h"
#include "io/format.h"
#include "series/journal.h"
#include "series/series.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct totals {
    const struct options *options;
    size_t solved, failed, refused; /* the last are among the failed */
    uint64_t gates;
};

static bool is_readable(const char *name, const struct options *options)
{
    const struct format *format = format_of_path(name);
    return *name != '.' && (options->format || (*path_extension(name) && format && format->read));
}

static int by_name(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static bool add_folder(GPtrArray *paths, const char *folder, const struct options *options,
                       struct error *err)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &cause);
    if (!listing)
        return refuse(err, "%s", cause->message);
    const unsigned first = paths->len;
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (is_readable(name, options) && !g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    if (paths->len == first)
        return refuse(err, "'%s' has no file whose extension names a format", folder);
    qsort((void *)(paths->pdata + first), paths->len - first, sizeof *paths->pdata, by_name);
    return true;
}

static bool list_tables(GPtrArray *paths, const struct options *options, struct error *err)
{
    if (!options->output.count || strcmp(options->output.items[0], "-") == 0)
        return refuse(err, "batch needs -o with a folder, for the circuits");
    for (char **spec = options->specs.items; *spec; spec++)
        if (!g_file_test(*spec, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(paths, g_strdup(*spec));
        else if (!add_folder(paths, *spec, options, err))
            return false;
    return true;
}

static json_object *value_of(json_object *line, const char *key)
{
    return json_object_object_get(line, key);
}

static void print_size(json_object *line)
{
    g_autofree char *file = g_strdup(line_text(line, "file"));
    const char *noun = value_of(line, "luts") ? "LUT" : "gate";
    const uint64_t gates = json_object_get_uint64(value_of(line, "gates"));
    const bool has_area = value_of(line, "area") != NULL;
    printf("%s: %" PRIu64 " %s%s, %s %.12g\n", file ? without_controls(file) : "", gates,
           has_area ? "cell" : noun, gates == 1 ? "" : "s", has_area ? "area" : "depth",
           json_object_get_double(value_of(line, has_area ? "area" : "depth")));
}

static void report_failure(json_object *line)
{
    const char *table = line_text(line, "table"), *message = line_text(line, "error");
    struct error err;
    fail(&err, "%s", message);
    if (!strstr(message, table))
        fail_context(&err, "%s", table);
    report_error(&err);
}

static void show(size_t index, struct finding *finding, void *context)
{
    (void)index;
    struct totals *totals = context;
    json_object *line = finding->json;
    if (line_text(line, "error")) {
        report_failure(line);
        totals->failed++;
        totals->refused += json_object_get_int(value_of(line, "status")) == STATUS_BAD_INPUT;
    } else {
        totals->solved++;
        totals->gates += json_object_get_uint64(value_of(line, "gates"));
        if (!totals->options->json && !totals->options->quiet)
            print_size(line);
    }
    if (totals->options->json)
        json_print(json_object_get(line));
    console_flush();
    finding_free(finding);
}

static enum outcome solve(struct series *series, struct totals *totals, struct ranks *ranks,
                          struct error *err)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!ranks_agree(ranks, list_tables(paths, series->options, err), err))
        return OUTCOME_FAILED;
    g_autofree struct spec *specs = g_new0(struct spec, paths->len);
    for (unsigned n = 0; n < paths->len; n++)
        specs[n].name = paths->pdata[n];
    series->specs = specs;
    series->count = paths->len;
    const enum outcome outcome = series_solve(series, ranks, err);
    series->specs = NULL;
    if (outcome != OUTCOME_FAILED && ranks_self(ranks) == 0 && !series->options->json)
        printf("solved %zu of %zu in %.2f s, with %" PRIu64 " gates in all%s\n", totals->solved,
               series->count, clock_seconds() - series->birth, totals->gates,
               outcome == OUTCOME_STOPPED ? "; stopped early, and the same command goes on" : "");
    if (outcome != OUTCOME_DONE)
        return outcome;
    (totals->refused == totals->failed ? refuse : fail)(err, "%zu of %zu failed", totals->failed,
                                                        series->count);
    return ranks_agree(ranks, !totals->failed, err) ? OUTCOME_DONE : OUTCOME_FAILED;
}

enum exit_status command_batch(const struct options *options, struct error *err)
{
    struct totals totals = {.options = options};
    struct series series = {.options = options,
                            .birth = clock_seconds(),
                            .deadline = NO_DEADLINE,
                            .hear = show,
                            .warner = {stderr_warner.hear, &totals}};
    signals_hold();
    console_guard();
    struct ranks *ranks = launch_start(err);
    if (!ranks)
        return exit_status_of(err);
    signals_hasten(&series.deadline);
    signals_catch_interrupts();
    const enum outcome outcome = solve(&series, &totals, ranks, err);
    signals_hasten(NULL);
    if (outcome != OUTCOME_FAILED) {
        launch_finish(ranks);
        return outcome == OUTCOME_DONE ? STATUS_DONE : STATUS_RUN_AGAIN;
    }
    if (!launch_give_up(ranks, err))
        err->message[0] = '\0';
    return exit_status_of(err);
}
