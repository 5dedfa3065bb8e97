#include "run/input.h"

#include "core/score.h"
#include "io/builtins.h"
#include "io/replacement.h"
#include "netlist/equivalence.h"
#include "run/baseline.h"
#include "run/port_matching.h"
#include "run/sampling.h"
#include "run/settings.h"
#include "run/source.h"

#include <glib.h>
#include <string.h>

static const struct ports *ports_of(const struct design *design)
{
    return design->has_table ? &design->table.ports : &design->circuit.ports;
}

static bool fits_ports(const struct ports *ports, const char *path, const struct ports *wanted,
                       bool by_position, struct warner warner, struct error *err)
{
    const char *noun = ports_fit_full_table(wanted) ? "table" : "specification";
    if (ports->num_inputs != wanted->num_inputs || ports->num_outputs != wanted->num_outputs)
        return refuse(err, "'%s' has %u inputs and %u outputs, but the %s has %u and %u", path,
                      ports->num_inputs, ports->num_outputs, noun, wanted->num_inputs,
                      wanted->num_outputs);
    if (by_position)
        warn_of_moved_port(ports, wanted, warner);
    return true;
}

/* Rows are kept as listed, because a test set may repeat and contradict itself. */
static bool read_test(struct input *input, const struct options *options, struct warner warner,
                      struct error *err)
{
    struct read_options reading = reading_from_options(options, warner);
    reading.keep_rows = reading.defer_table = true;
    reading.by_extension =
        strcmp(path_extension(options->test), path_extension(options->operands[0])) != 0;
    if (reading.by_extension)
        reading.format = NULL;
    return (design_read(&input->test, options->test, &reading, err) &&
            fits_ports(ports_of(&input->test), options->test, ports_of(&input->spec), true, warner,
                       err)) ||
           fail_context(err, "--test");
}

static bool read_from(struct input *input, const struct options *options,
                      const struct technology *technology, struct warner warner, struct error *err)
{
    const struct circuit *from = &input->from.circuit;
    const struct ports *wanted = ports_of(&input->spec);
    return (source_read_circuit(&input->from, options->from, options->top, technology, warner,
                                err) &&
            fits_ports(&from->ports, options->from, wanted, options->match_ports == MATCH_POSITION,
                       warner, err) &&
            match_ports(from, wanted, options->match_ports, &input->matched_from, err)) ||
           fail_context(err, "--from");
}

static bool check_goal(const struct options *options, const struct goal *goal, struct error *err)
{
    if (!goal->gates.technology)
        return !options->pareto || options->max_error || options->max_depth ||
               refuse(err, "--pareto needs the loosest bound of the front: give --max-error, such "
                           "as wce=32, or --max-depth");
    return !(options->max_error || options->sample) ||
           refuse(err,
                  "%s needs two-input gates, because the search on LUTs, mux, maj and library "
                  "cells keeps to one exact function; find a circuit with it first, and then run "
                  "on that circuit",
                  options->max_error ? "--max-error" : "--sample");
}

static bool read_from_memory(struct design *design, const struct spec *spec,
                             const struct read_options *reading, struct error *err)
{
    const char *name = reading->format;
    const struct format *format = name ? format_named(name) : format_of_path(spec->name);
    const char *extension = path_extension(spec->name);
    if (!format && !name && *extension)
        format = format_named(extension + 1);
    if (!format || !format->read)
        return refuse(err, "%s: %s names no format that can be read", spec->name,
                      name ? "--format" : "the extension");
    struct text text = text_from_memory(spec->name, spec->contents, spec->size);
    const bool ok =
        design_parse(design, name ? format : format_by_content(format, &text), &text, reading, err);
    text_free(&text);
    return ok;
}

bool input_read_spec(struct input *input, const struct options *options, const struct goal *goal,
                     struct warner warner, struct error *err)
{
    if (!check_goal(options, goal, err))
        return false;
    struct read_options reading = reading_for_goal(options, goal, warner);
    reading.defer_table = true;
    if (!(options->spec ? read_from_memory(&input->spec, options->spec, &reading, err)
                        : source_read(&input->spec, options->operands[0], &reading, err)))
        return false;
    input->has_baseline = input->spec.has_circuit;
    if (input->has_baseline)
        input->baseline = baseline_size(&input->spec.circuit, &goal->gates);
    return input->has_baseline || options->max_depth != COUNT_IS_WORD ||
           refuse(err, "--max-depth input needs a circuit, and '%s' is a table; give a number",
                  options->operands[0]);
}

bool input_read_others(struct input *input, const struct options *options, const struct goal *goal,
                       bool with_from, struct warner warner, struct error *err)
{
    if (options->from && (options->start == START_NOTHING || options->start == START_EXPANSION))
        warner_say(warner, "--from has no effect on the search with this --start, and is only the "
                           "result to beat; use --start mixed or circuit");
    return (!options->test || read_test(input, options, warner, err)) &&
           (!options->from || !with_from ||
            read_from(input, options, goal->gates.technology, warner, err));
}

struct circuit input_take_netlist(struct input *input)
{
    const struct circuit netlist = input->spec.circuit;
    input->spec.circuit = (struct circuit){0};
    design_free(&input->spec);
    return netlist;
}

/* A built-in's textbook circuit is not the user's, and under --sample a netlist would give away the
 * rows that are held out. A checkpoint's circuit may be wrong on its table. */
static void take_netlist(struct input *input, const struct options *options, bool came_with_table)
{
    struct design *spec = &input->spec;
    input->has_netlist = spec->has_circuit && !names_builtin(options->operands[0]) &&
                         !options->sample &&
                         (!came_with_table ||
                          circuit_is_within(&spec->circuit, &spec->table, &(struct goal){0}, NULL));
    if (!input->has_netlist)
        return;
    input->netlist = spec->circuit;
    spec->circuit = (struct circuit){0};
}

enum outcome input_tabulate(struct input *input, const struct options *options,
                            const struct deadline *deadline, struct table *table, struct error *err)
{
    const bool came_with_table = input->spec.has_table;
    enum outcome outcome = source_need_table(&input->spec, options->operands[0], deadline, err);
    if (outcome == OUTCOME_DONE && options->test) {
        outcome = source_need_table(&input->test, options->test, deadline, err);
        if (outcome == OUTCOME_FAILED)
            fail_context(err, "--test");
    }
    if (outcome != OUTCOME_DONE)
        return outcome;
    take_netlist(input, options, came_with_table);
    *table = input->spec.table;
    input->spec.table = (struct table){0};
    design_free(&input->spec);
    const bool ok = !options->sample ||
                    table_hold_out(table, &input->held_out, options->sample, options->seed, err);
    return ok ? OUTCOME_DONE : OUTCOME_FAILED;
}

void input_question_from(const struct input *input, const struct options *options,
                         const struct table *table, const struct goal *goal,
                         const struct deadline *deadline, struct warner warner)
{
    struct score score;
    if (!input->from.has_circuit ||
        !circuit_score_in_time(&input->matched_from, table, goal->number, deadline, &score) ||
        score_within(&score, &goal->bounds))
        return;
    g_free(suggest_matching(&input->from.circuit, options->from, table, goal, options->match_ports,
                            deadline, warner));
    if (score.wrong_rows > score.rows / 2)
        warner_say(warner,
                   "'%s' is wrong on most rows, %zu of %zu, so repairing it will add many gates; "
                   "is it a circuit for this table?",
                   options->from, score.wrong_rows, score.rows);
}

enum outcome input_prove_from(const struct input *input, const struct options *options,
                              const struct circuit *netlist, const struct deadline *deadline,
                              struct error *err)
{
    static const uint64_t about_a_minute = 6000000000;
    if (!input->from.has_circuit)
        return OUTCOME_DONE;
    struct comparison comparison =
        compare_circuits(&input->matched_from, netlist, about_a_minute, deadline);
    enum outcome outcome = OUTCOME_FAILED;
    if (comparison.verdict == CIRCUITS_EQUAL)
        outcome = OUTCOME_DONE;
    else if (comparison.verdict == CIRCUITS_DIFFERENT)
        refuse(err,
               "--from: '%s' differs from '%s' at output %u, and only a search on a table can "
               "repair it; 'evogate verify' shows where",
               options->from, options->operands[0], comparison.output);
    else if (deadline_passed(deadline))
        outcome = OUTCOME_STOPPED;
    else
        refuse(err,
               "--from: SAT could not decide whether '%s' equals '%s'; if you trust it, run on it "
               "directly",
               options->from, options->operands[0]);
    comparison_free(&comparison);
    return outcome;
}

void input_free(struct input *input)
{
    design_free(&input->spec);
    design_free(&input->test);
    design_free(&input->from);
    circuit_free(&input->matched_from);
    circuit_free(&input->netlist);
    table_free(&input->held_out);
}
