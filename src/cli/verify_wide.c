#include "cli/verify_wide.h"

#include "cli/facts.h"
#include "cli/messages.h"
#include "io/frame_comparison.h"
#include "netlist/equivalence.h"
#include "run/port_matching.h"

#include <stdio.h>

enum {
    WORK_AN_EFFORT = 100000000,
    EFFORTS_A_SUGGESTION = 20, /* another matching gets this small a part of --effort */
    MOST_INPUTS_NAMED = 1000
};

struct wide_verdict {
    const struct design *candidate, *spec;
    const struct options *options;
    const struct goal *goal;
    enum port_matching matching;
    struct circuit matched; /* the candidate with its ports in the order of the specification's */
    struct comparison comparison;
    enum exit_status status;
    struct error missed;
    char *would_fit; /* a word for --match-ports, or NULL */
};

static bool has_cells(const struct design *candidate, const struct design *spec)
{
    return frame_cells(candidate->frame) || frame_cells(spec->frame);
}

bool verify_needs_sat(const struct design *candidate, const struct design *spec)
{
    return spec->has_circuit && !spec->has_table &&
           (!ports_fit_full_table(&spec->circuit.ports) || has_cells(candidate, spec));
}

static bool same_cells(struct wide_verdict *verdict, const struct ports *in_candidate,
                       const struct ports *in_spec)
{
    const char *const *files = verdict->options->operands;
    return frames_have_same_cells(
        (struct named_frame){verdict->candidate->frame, files[0], in_candidate},
        (struct named_frame){verdict->spec->frame, files[1], in_spec}, &verdict->missed);
}

/* Tools reorder cells freely, so these go by name unless that fails or the user says otherwise. */
static bool match(struct wide_verdict *verdict, struct error *err)
{
    const struct circuit *circuit = &verdict->candidate->circuit;
    const struct ports *wanted = &verdict->spec->circuit.ports;
    verdict->matching = verdict->options->match_ports;
    if (has_cells(verdict->candidate, verdict->spec)) {
        if (verdict->matching != MATCH_POSITION && verdict->matching != MATCH_NAME)
            return refuse(err, "a design with cells is matched by name or by position");
        struct error no_such_names;
        if (!verdict->options->given[OPTION_MATCH_PORTS] &&
            match_ports(circuit, wanted, MATCH_NAME, &verdict->matched, &no_such_names)) {
            verdict->matching = MATCH_NAME;
            return true;
        }
    }
    return match_ports(circuit, wanted, verdict->matching, &verdict->matched, err);
}

static const char *name_of(const struct wide_verdict *verdict, unsigned port)
{
    const char *name = ports_name(&verdict->spec->circuit.ports, port);
    return name ? name : ports_name(&verdict->matched.ports, port);
}

static const char *differing_name(const struct wide_verdict *verdict)
{
    return name_of(verdict, verdict->matched.ports.num_inputs + verdict->comparison.output);
}

static void look_for_other_matching(struct wide_verdict *verdict, uint64_t most_work)
{
    const struct circuit *circuit = &verdict->candidate->circuit, *spec = &verdict->spec->circuit;
    if (verdict->matching == MATCH_POSITION)
        warn_of_moved_port(&circuit->ports, &spec->ports, stderr_warner);
    for (enum port_matching matching = 0; matching < NUM_MATCHINGS; matching++) {
        struct circuit matched;
        struct error no_such_names;
        if (verdict->would_fit || matching == verdict->matching ||
            has_cells(verdict->candidate, verdict->spec) ||
            !match_ports(circuit, &spec->ports, matching, &matched, &no_such_names))
            continue;
        struct comparison comparison = compare_circuits(&matched, spec, most_work, NULL);
        if (comparison.verdict == CIRCUITS_EQUAL)
            verdict->would_fit = option_choice_text(OPTION_MATCH_PORTS, matching);
        comparison_free(&comparison);
        circuit_free(&matched);
    }
    if (verdict->would_fit)
        warner_say(stderr_warner,
                   "'%s' fits with its ports matched another way: give --match-ports %s",
                   verdict->options->operands[0], verdict->would_fit);
}

static enum exit_status compare_logic(struct wide_verdict *verdict)
{
    const uint64_t most_work = (uint64_t)verdict->options->effort * WORK_AN_EFFORT;
    struct comparison *comparison = &verdict->comparison;
    *comparison = compare_circuits(&verdict->matched, &verdict->spec->circuit, most_work, NULL);
    if (comparison->verdict == CIRCUITS_DIFFERENT) {
        if (differing_name(verdict))
            fail(&verdict->missed, "the circuits differ at output '%s'", differing_name(verdict));
        else
            fail(&verdict->missed, "the circuits differ at output %u", comparison->output);
        look_for_other_matching(verdict, most_work / EFFORTS_A_SUGGESTION);
        return STATUS_FAILED;
    }
    if (!circuit_has_form(&verdict->matched, verdict->goal, &verdict->missed))
        return STATUS_FAILED;
    if (comparison->verdict == CIRCUITS_EQUAL)
        return STATUS_DONE;
    fail(&verdict->missed,
         "SAT found no difference, but could not prove %u of %u outputs equal with --effort %u",
         comparison->outputs_left, verdict->matched.ports.num_outputs, verdict->options->effort);
    return STATUS_UNDECIDED;
}

/* False if the two cannot be compared. */
static bool judge(struct wide_verdict *verdict, struct error *err)
{
    const struct ports *has = &verdict->candidate->circuit.ports;
    const struct ports *needs = &verdict->spec->circuit.ports;
    verdict->status = STATUS_FAILED;
    verdict->comparison.outputs_left = needs->num_outputs;
    if (verdict->options->max_error || verdict->options->weights)
        return refuse(err,
                      "%s needs the whole table, and there is none for a design that "
                      "has cells, over %d inputs or over %d outputs",
                      verdict->options->max_error ? "--max-error" : "--weights", MAX_FULL_INPUTS,
                      MAX_OUTPUTS);
    if (has->num_inputs != needs->num_inputs || has->num_outputs != needs->num_outputs)
        return !same_cells(verdict, has, needs) ||
               refuse(
                   err,
                   "the circuit has %u inputs and %u outputs, but the specification has %u and %u",
                   has->num_inputs, has->num_outputs, needs->num_inputs, needs->num_outputs);
    if (!match(verdict, err))
        return false;
    const bool by_name = verdict->matching == MATCH_NAME;
    if (same_cells(verdict, by_name ? has : NULL, by_name ? &verdict->matched.ports : NULL))
        verdict->status = compare_logic(verdict);
    return true;
}

static char *input_bits(const struct wide_verdict *verdict)
{
    GString *bits = g_string_new("");
    for (unsigned input = 0; input < verdict->matched.ports.num_inputs; input++)
        g_string_append_c(bits, "01"[verdict->comparison.inputs[input]]);
    return g_string_free(bits, FALSE);
}

static void print_counterexample(const struct wide_verdict *verdict)
{
    const struct comparison *comparison = &verdict->comparison;
    const unsigned num_inputs = verdict->matched.ports.num_inputs;
    g_autofree char *bits = input_bits(verdict);
    g_autoptr(GString) named = g_string_new("");
    for (unsigned input = 0; input < MIN(num_inputs, MOST_INPUTS_NAMED); input++)
        if (name_of(verdict, input))
            g_string_append_printf(named, " %s=%c", name_of(verdict, input), bits[input]);
    if (named->len && num_inputs > MOST_INPUTS_NAMED)
        g_string_append(named, " ... (--json names them all)");
    const char *name = differing_name(verdict);
    putchar('\n');
    print_fact("wrong output", "%u%s%s", comparison->output, name ? ", " : "", name ? name : "");
    print_fact("  inputs", "%s", bits);
    if (named->len)
        print_fact("", "%s", named->str + 1);
    print_fact("  expected", "%d", !comparison->first_value);
    print_fact("  got", "%d", comparison->first_value);
}

static void print_verdict(struct wide_verdict *verdict)
{
    const size_t cells = frame_cells(verdict->spec->frame);
    const char *proof = verdict->comparison.by_basis ? "the basis rows prove" : "SAT proves";
    if (verdict->status != STATUS_DONE)
        printf("%s: %s\n", verdict->status == STATUS_UNDECIDED ? "undecided" : "not verified",
               without_controls(verdict->missed.message));
    else if (cells)
        printf("verified: the cells are the same, and %s the logic between them equal\n", proof);
    else
        printf("verified: %s every output equal\n", proof);
    if (verdict->options->quiet)
        return;
    print_circuit(&verdict->candidate->circuit, &verdict->goal->gates);
    if (cells && verdict->matched.outputs) {
        g_autofree char *matching = option_choice_text(OPTION_MATCH_PORTS, verdict->matching);
        print_fact("cells", "%zu, matched by %s", cells, matching);
    }
    if (verdict->comparison.verdict == CIRCUITS_DIFFERENT)
        print_counterexample(verdict);
}

static void json_put_counterexample(json_object *result, const struct wide_verdict *verdict)
{
    json_object *example = json_put_object(result, "counterexample");
    g_autofree char *bits = input_bits(verdict);
    json_put_text(example, "inputs", bits);
    json_object *names = json_put_array(example, "input_names");
    for (unsigned input = 0; bits[input]; input++)
        json_object_array_add(names, json_text(name_of(verdict, input)));
    json_put_count(example, "output", verdict->comparison.output);
    json_put_text(example, "output_name", differing_name(verdict));
    json_put_count(example, "expected", !verdict->comparison.first_value);
    json_put_count(example, "got", verdict->comparison.first_value);
}

static void print_verdict_json(const struct wide_verdict *verdict)
{
    json_object *result = json_object_new_object();
    json_put_bool(result, "verified", verdict->status == STATUS_DONE);
    json_put_bool(result, "decided", verdict->status != STATUS_UNDECIDED);
    json_put_text(result, "reason",
                  verdict->status == STATUS_DONE ? NULL : verdict->missed.message);
    json_put_text(result, "would_fit", verdict->would_fit);
    json_put_circuit(result, &verdict->candidate->circuit, &verdict->goal->gates);
    json_put_count(result, "cells", frame_cells(verdict->candidate->frame));
    json_put_count(result, "unproved_outputs", verdict->comparison.outputs_left);
    if (verdict->comparison.verdict == CIRCUITS_DIFFERENT)
        json_put_counterexample(result, verdict);
    json_print(result);
}

enum exit_status verify_wide(const struct design *candidate, const struct design *spec,
                             const struct goal *goal, const struct options *options,
                             struct error *err)
{
    struct wide_verdict verdict = {
        .candidate = candidate, .spec = spec, .options = options, .goal = goal};
    const bool judged = judge(&verdict, err);
    if (judged && options->json)
        print_verdict_json(&verdict);
    else if (judged)
        print_verdict(&verdict);
    g_free(verdict.would_fit);
    comparison_free(&verdict.comparison);
    circuit_free(&verdict.matched);
    return judged ? verdict.status : exit_status_of(err);
}
