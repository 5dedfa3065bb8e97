#include "cli/run_result.h"

#include "cli/console.h"
#include "cli/facts.h"
#include "run/champion_file.h"
#include "run/pareto.h"
#include "run/result.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool best_needs_stdout(const struct run_facts *run)
{
    return run->score && !run->best_is_written;
}

static void print_json(const struct run_facts *run)
{
    json_object *result = result_json(run);
    if (best_needs_stdout(run)) {
        struct error ignored;
        g_autoptr(GString) blif = champion_text(run->record, run->options, NULL, &ignored);
        json_put_text(result, "circuit", blif ? blif->str : NULL);
    }
    json_print(result);
}

static void append_score(GString *text, const struct run_facts *run, const struct score *score)
{
    const size_t right = score->rows - score->wrong_rows;
    if (score->wrong_rows)
        g_string_append_printf(text, "right on %zu of %zu rows (%g%%)", right, score->rows,
                               percent_right(score->wrong_rows, score->rows));
    else
        g_string_append_printf(text, "right on all %zu rows", score->rows);
    const struct bounds *bounds = &run->settings->goal.bounds;
    if (score->numeric && bounds_are_numeric(bounds))
        g_string_append_printf(text, ", wce %" PRIu64 ", mae %.6g", score->worst_error,
                               score_error(score, METRIC_MAE));
    for (enum error_metric metric = METRIC_RATE; metric < NUM_METRICS; metric++) {
        const struct metric_row *row = &metric_table[metric];
        if (bounds->has[metric] &&
            (metric == METRIC_RATE ? !!run->options->weights : score->numeric))
            g_string_append_printf(text, ", %s %.6g%s", row->name,
                                   (row->is_share ? 100 : 1) * score_error(score, metric),
                                   row->is_share ? "%" : "");
    }
    g_string_append_c(text, '\n');
}

static void append_score_on(GString *text, const char *label, const struct run_facts *run,
                            const struct table *table)
{
    const struct score score = result_score_on(run, table);
    g_string_append(text, label);
    append_score(text, run, &score);
}

static void append_baseline(GString *text, const struct run_facts *run)
{
    const struct circuit_size baseline = run->input->baseline;
    g_autofree char *size = size_text(baseline, run->record->technology);
    if (run->record->is_mapped)
        g_string_append_printf(text, " (from %s)", size);
    else
        g_string_append_printf(text, " (from %u, depth %u)", baseline.gates, baseline.depth);
}

/* Where the goal tells ANDs from XORs. */
static void append_ands(GString *text, const struct run_facts *run, struct circuit_size size)
{
    const struct goal *goal = &run->settings->goal;
    const bool is_list = !goal->gates.free_inverters && size.ands != size.gates;
    if (!run->record->is_mapped &&
        (is_list || run->options->cost || bounds_limit_ands(&goal->bounds)))
        g_string_append_printf(text, ", %u AND%s, AND depth %u", size.ands,
                               size.ands == 1 ? "" : "s", size.and_depth);
}

static void append_best(GString *text, const struct run_facts *run)
{
    g_autofree char *size = size_text(run->record->champions[0].size, run->record->technology);
    g_string_append(text, size);
    if (run->record->is_wide || run->input->has_netlist)
        append_baseline(text, run);
    append_ands(text, run, run->record->champions[0].size);
    if (run->record->is_wide) {
        g_string_append_printf(text, ", %s\n", checkpoint_proof(run->record));
        return;
    }
    g_string_append(text, ", verified: ");
    append_score(text, run, run->score);
    if (table_specified_rows(&run->input->held_out) > 0)
        append_score_on(text, "held out: ", run, &run->input->held_out);
    if (run->options->test)
        append_score_on(text, "test: ", run, &run->input->test.table);
}

static void append_front(GString *text, const struct run_facts *run)
{
    unsigned count = 0;
    g_autofree struct front_point *front = result_front(run, &count);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *path = front_path(run->options, front[i].level);
        g_autofree char *size =
            size_text(run->record->champions[front[i].level].size, run->record->technology);
        g_string_append_printf(text, "%s: %s, ", path, size);
        if (run->record->is_wide)
            g_string_append(text, "proved step by step\n");
        else
            append_score(text, run, &front[i].score);
    }
}

static bool output_is_stdout(const struct options *options)
{
    bool found = false;
    for (size_t i = 0; i < options->output.count; i++)
        found |= strcmp(options->output.items[i], "-") == 0 ||
                 strcmp(options->output.items[i], "/dev/stdout") == 0;
    return found;
}

/* A circuit that its file could not take comes as BLIF, which can hold any. */
static bool print_best(const struct run_facts *run, struct error *err)
{
    const char *format = run->options->output.count ? NULL : run->options->output_format;
    g_autoptr(GString) text = champion_text(run->record, run->options, format, err);
    if (text)
        fwrite(text->str, 1, text->len, stdout);
    console_flush();
    return text != NULL;
}

/* Where stdout carries the circuit, it must carry nothing else, and the summary goes to stderr. */
static bool print_text(const struct run_facts *run, struct error *err)
{
    const bool prints_circuit = best_needs_stdout(run);
    const bool ok = !prints_circuit || print_best(run, err);
    g_autoptr(GString) text = g_string_new("");
    if (run->score)
        append_best(text, run);
    append_front(text, run);
    if (ok && !run->error)
        g_string_append_printf(
            text, "stopped (%s) after %.2f s and %" PRIu64 " epoch%s%s\n", stop_name(run->stop),
            run->record->seconds, run->record->epochs, run->record->epochs == 1 ? "" : "s",
            run->unfinished && run->saved ? "; saved, so the same command goes on" : "");
    fputs(text->str, prints_circuit || output_is_stdout(run->options) ? stderr : stdout);
    return ok;
}

bool print_result(const struct run_facts *run, struct error *err)
{
    if (!run->options->json)
        return print_text(run, err);
    print_json(run);
    return true;
}
