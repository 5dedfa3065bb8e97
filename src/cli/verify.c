#include "cli/command.h"
#include "cli/facts.h"
#include "cli/messages.h"
#include "cli/verify_wide.h"
#include "io/weights.h"
#include "run/port_matching.h"
#include "run/settings.h"
#include "run/source.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

struct verdict {
    const struct circuit *circuit;
    const struct table *table;
    struct goal goal;
    bool verified;
    struct error missed; /* why not */
    char *would_fit;     /* a word for --match-ports, or NULL */
    struct score score;
    /* A wrong row, if there is one: the worst where the bound is on the size of the error. */
    size_t row;
    char inputs[MAX_INPUTS + 1], expected[MAX_OUTPUTS + 1], got[MAX_OUTPUTS + 1];
};

static void pick_wrong_row(struct verdict *verdict)
{
    const struct table *table = verdict->table;
    verdict->row = score_telling_row(&verdict->score, &verdict->goal.bounds);
    bool got[MAX_OUTPUTS];
    circuit_evaluate_row(verdict->circuit, table, verdict->row, got);
    for (unsigned input = 0; input < table->ports.num_inputs; input++)
        verdict->inputs[input] = "01"[table_input(table, verdict->row, input)];
    for (unsigned output = 0; output < table->ports.num_outputs; output++) {
        verdict->expected[output] = "01-"[table_get(table, verdict->row, output)];
        verdict->got[output] = "01"[got[output]];
    }
}

static bool judge(struct verdict *verdict, struct error *err)
{
    verdict->verified = circuit_judge(verdict->circuit, verdict->table, &verdict->goal,
                                      &verdict->score, &verdict->missed);
    if (!verdict->verified && verdict->missed.kind == ERROR_INPUT) {
        *err = verdict->missed;
        return false;
    }
    if (verdict->score.wrong_rows)
        pick_wrong_row(verdict);
    return true;
}

static const char *name_of(const struct verdict *verdict, unsigned port)
{
    const char *name = ports_name(&verdict->table->ports, port);
    return name ? name : ports_name(&verdict->circuit->ports, port);
}

static void print_share(const char *label, size_t wrong, size_t all)
{
    print_fact(label, "%zu of %zu (%g%%)", all - wrong, all, percent_right(wrong, all));
}

static void print_metrics(const struct verdict *verdict)
{
    const struct score *score = &verdict->score;
    const struct number_format number = verdict->goal.number;
    print_fact("error rate", "%.10g", score_error(score, METRIC_RATE));
    if (!score->numeric)
        return;
    print_fact("wce", "%" PRIu64, score->worst_error);
    print_fact("mae", "%.10g", score_error(score, METRIC_MAE));
    print_fact("mse", "%.10g", score_error(score, METRIC_MSE));
    print_fact("mre", "%.10g%%", 100 * score_error(score, METRIC_MRE));
    print_fact("wcre", "%.10g%%", 100 * score_error(score, METRIC_WCRE));
    print_fact("wrong zeros", "%zu", score->wrong_zeros);
    print_fact("read as", "%s number, %s bit first", number.is_signed ? "a signed" : "an unsigned",
               number.high_bit_first ? "high" : "low");
}

static void print_wrong_row(const struct verdict *verdict)
{
    putchar('\n');
    print_fact("wrong row", "%zu", verdict->row);
    print_fact("  inputs", "%s", verdict->inputs);
    g_autoptr(GString) named = g_string_new("");
    for (unsigned input = 0; verdict->inputs[input]; input++)
        if (name_of(verdict, input))
            g_string_append_printf(named, " %s=%c", name_of(verdict, input),
                                   verdict->inputs[input]);
    if (named->len)
        print_fact("", "%s", named->str + 1);
    print_fact("  expected", "%s", verdict->expected);
    print_fact("  got", "%s", verdict->got);
}

static void print_outputs(const struct verdict *verdict)
{
    const struct ports *ports = &verdict->table->ports;
    printf("\n%6s %10s %10s %9s  %s\n", "output", "right", "of", "share", "name");
    for (unsigned output = 0; output < ports->num_outputs; output++) {
        const size_t all = verdict->score.bits[output], wrong = verdict->score.wrong_bits[output];
        const char *name = name_of(verdict, ports->num_inputs + output);
        g_autofree char *shown = g_strdup(name ? name : "-");
        printf("%6u %10zu %10zu %8.3f%%  %s\n", output, all - wrong, all, percent_right(wrong, all),
               without_controls(shown));
    }
}

static void print_verdict(const struct verdict *verdict, const struct options *options)
{
    const struct score *score = &verdict->score;
    if (!verdict->verified)
        printf("not verified: %s\n", verdict->missed.message);
    else if (score->wrong_rows)
        printf("verified: within %s on %zu rows\n", options->max_error, score->rows);
    else
        printf("verified: right on all %zu specified rows\n", score->rows);
    if (options->quiet)
        return;
    print_circuit(verdict->circuit, &verdict->goal.gates);
    if (!score->wrong_rows && !options->max_error)
        return;
    print_share("right rows", score->wrong_rows, score->rows);
    print_share("right bits", over_outputs(score->wrong_bits), over_outputs(score->bits));
    if (options->weights)
        print_fact("weights", "%s", options->weights);
    print_metrics(verdict);
    if (score->wrong_rows) {
        print_wrong_row(verdict);
        print_outputs(verdict);
    }
}

static void print_verdict_json(const struct verdict *verdict)
{
    json_object *result = json_object_new_object();
    json_put_bool(result, "verified", verdict->verified);
    json_put_bool(result, "decided", true);
    json_put_text(result, "reason", verdict->verified ? NULL : verdict->missed.message);
    json_put_text(result, "would_fit", verdict->would_fit);
    json_put_circuit(result, verdict->circuit, &verdict->goal.gates);
    json_put_score(result, &verdict->score);
    if (verdict->score.wrong_rows) {
        json_object *row = json_put_object(result, "failing_row");
        json_put_count(row, "row", verdict->row);
        json_put_text(row, "inputs", verdict->inputs);
        json_put_text(row, "expected", verdict->expected);
        json_put_text(row, "got", verdict->got);
    }
    const struct ports *ports = &verdict->table->ports;
    json_object *outputs = json_put_array(result, "per_output");
    for (unsigned output = 0; output < ports->num_outputs; output++) {
        json_object *entry = json_append_object(outputs);
        json_put_text(entry, "name", name_of(verdict, ports->num_inputs + output));
        json_put_count(entry, "bits", verdict->score.bits[output]);
        json_put_count(entry, "wrong_bits", verdict->score.wrong_bits[output]);
    }
    json_print(result);
}

static bool read_operands(struct design *candidate, struct design *spec,
                          const struct options *options, const struct goal *goal, struct error *err)
{
    struct read_options reading = reading_for_goal(options, goal, stderr_warner);
    reading.top_is_shared = true;
    reading.defer_table = true;
    return source_read_circuit(candidate, options->operands[0], options->top,
                               goal->gates.technology, stderr_warner, err) &&
           source_read(spec, options->operands[1], &reading, err);
}

/* Other numbers of ports are left for the judge to refuse. */
static bool match(struct circuit *circuit, const struct circuit *as_read, const struct ports *table,
                  enum port_matching matching, struct error *err)
{
    const bool same_counts = as_read->ports.num_inputs == table->num_inputs &&
                             as_read->ports.num_outputs == table->num_outputs;
    return match_ports(as_read, table, same_counts ? matching : MATCH_POSITION, circuit, err);
}

static void look_at_ports(struct verdict *verdict, const struct circuit *as_read,
                          const struct options *options)
{
    if (!verdict->verified && verdict->score.wrong_rows && options->match_ports == MATCH_POSITION)
        warn_of_moved_port(&as_read->ports, &verdict->table->ports, stderr_warner);
    if (!score_within(&verdict->score, &verdict->goal.bounds))
        verdict->would_fit =
            suggest_matching(as_read, options->operands[0], verdict->table, &verdict->goal,
                             options->match_ports, NULL, stderr_warner);
}

static enum exit_status verify_on_table(const struct circuit *circuit, const struct table *table,
                                        const struct goal *goal, const struct options *options,
                                        struct error *err)
{
    struct circuit matched = {0};
    struct verdict verdict = {.circuit = &matched, .table = table, .goal = *goal};
    const bool judged =
        match(&matched, circuit, &table->ports, options->match_ports, err) && judge(&verdict, err);
    if (judged)
        look_at_ports(&verdict, circuit, options);
    if (judged && options->json)
        print_verdict_json(&verdict);
    else if (judged)
        print_verdict(&verdict, options);
    g_free(verdict.would_fit);
    circuit_free(&matched);
    if (!judged)
        return exit_status_of(err);
    return verdict.verified ? STATUS_DONE : STATUS_FAILED;
}

static bool need_table(struct design *spec, const struct options *options, struct error *err)
{
    return source_need_table(spec, options->operands[1], NULL, err) == OUTCOME_DONE &&
           (!options->weights || weights_read(&spec->table, options->weights, err) ||
            fail_context(err, "--weights"));
}

enum exit_status command_verify(const struct options *options, struct error *err)
{
    struct design candidate = {0}, spec = {0};
    struct goal goal;
    const bool read = goal_read(&goal, options, stderr_warner, err) &&
                      read_operands(&candidate, &spec, options, &goal, err);
    enum exit_status status;
    if (read && verify_needs_sat(&candidate, &spec))
        status = verify_wide(&candidate, &spec, &goal, options, err);
    else if (read && need_table(&spec, options, err))
        status = verify_on_table(&candidate.circuit, &spec.table, &goal, options, err);
    else
        status = exit_status_of(err);
    design_free(&candidate);
    design_free(&spec);
    goal_free(&goal);
    return status;
}
