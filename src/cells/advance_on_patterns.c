#include "cells/advance.h"

#include "cells/stored_cells.h"
#include "cells/tables.h"
#include "core/memory.h"
#include "kernels/backend.h"
#include "netlist/equivalence.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_MOVES = 8, MOST_MOVES = 256, PROOF_WORK = 2000000 };

/* One walker's epoch. */
struct trial {
    struct step *step;
    GArray *refutations; /* a word for each 4 inputs of each, with a byte an input */
    uint64_t moves;
};

static uint32_t refutation_words(uint32_t inputs)
{
    return inputs / 4 + 1;
}

/* The network is right, so it gives the outputs that are wanted. */
static void tabulate_word(const struct network *network, const struct patterns *patterns,
                          uint32_t word, uint64_t *columns)
{
    uint64_t *inputs = allocate(network->num_inputs, sizeof *inputs);
    for (size_t input = 0; input < network->num_inputs; input++)
        columns[input * PATTERN_WORDS + word] = inputs[input] =
            patterns->columns[input * PATTERN_WORDS + word];
    uint64_t *values = simulate_network(network, inputs, 1);
    uint64_t *wanted = columns + (size_t)network->num_inputs * PATTERN_WORDS + word;
    for (size_t output = 0; output < network->num_outputs; output++) {
        const uint32_t literal = network->outputs[output];
        wanted[2 * output * PATTERN_WORDS] = literal == 1 ? UINT64_MAX : values[literal / 2];
        wanted[(2 * output + 1) * PATTERN_WORDS] = UINT64_MAX;
    }
    free(values);
    free(inputs);
}

/* Returns whether the two are proved equal. A counterexample joins the patterns and the rows. */
static bool judge(struct trial *trial, const struct circuit *proved, const struct circuit *offered,
                  struct patterns *patterns, const struct visit_rows *rows,
                  const struct deadline *deadline)
{
    struct comparison comparison = compare_circuits(proved, offered, PROOF_WORK, deadline);
    const enum equivalence verdict = comparison.verdict;
    if (verdict == CIRCUITS_DIFFERENT) {
        const guint at = trial->refutations->len;
        g_array_set_size(trial->refutations, at + refutation_words(patterns->inputs));
        uint8_t *values = (uint8_t *)&g_array_index(trial->refutations, uint32_t, at);
        memcpy(values, comparison.inputs, patterns->inputs);
        tabulate_word(&trial->step->last, patterns, learn_pattern(patterns, values), rows->columns);
    }
    comparison_free(&comparison);
    return verdict == CIRCUITS_EQUAL;
}

/* Visits get longer while they are proved, and shorter when they are not. */
static enum outcome make_trial(const struct studio *studio, struct trial *trial,
                               struct patterns patterns, struct visit_order order,
                               const struct deadline *deadline, struct error *err)
{
    const struct device core = device_cpu(1);
    struct backend *backend = backend_create(&core, err);
    struct network *present = &trial->step->last, offered = {0};
    *present = network_copy(trial->step->network);
    struct circuit proved = network_gates(present);
    const size_t columns = present->num_inputs + 2 * (size_t)present->num_outputs;
    const struct visit_rows rows = {PATTERN_WORDS,
                                    allocate(columns * PATTERN_WORDS, sizeof(uint64_t))};
    for (uint32_t word = 0; word < PATTERN_WORDS; word++)
        tabulate_word(present, &patterns, word, rows.columns);
    patterns.columns =
        duplicate(patterns.columns, (size_t)patterns.inputs * PATTERN_WORDS, sizeof(uint64_t));
    order.network = present;
    order.rows = &rows;
    order.last = &offered;
    enum outcome outcome = backend ? OUTCOME_DONE : OUTCOME_FAILED;
    for (uint32_t left = studio->settings.tuning.cell_proofs;
         left && outcome == OUTCOME_DONE && visit_fits_host(&studio->kit, present); left--) {
        order.stream = substream(order.stream, left);
        outcome = backend_visit(backend, &studio->kit, &order, 1, deadline, &(double){0}, err);
        if (outcome != OUTCOME_DONE)
            break;
        trial->moves += order.moves;
        struct circuit gates = network_gates(&offered);
        const bool is_proved = judge(trial, &proved, &gates, &patterns, &rows, deadline);
        order.moves =
            is_proved ? lesser(MOST_MOVES, order.moves + order.moves / 4 + 1) : 1 + order.moves / 2;
        circuit_free(is_proved ? &proved : &gates);
        network_free(is_proved ? present : &offered);
        if (is_proved) {
            proved = gates;
            *present = offered;
        }
    }
    circuit_free(&proved);
    free(patterns.columns);
    free(rows.columns);
    backend_destroy(backend);
    return outcome == OUTCOME_DONE && deadline_passed(deadline) ? OUTCOME_STOPPED : outcome;
}

static bool pass_trial(struct words *words, uint32_t index, void *trials,
                       const struct technology *technology)
{
    struct trial *trial = (struct trial *)trials + index;
    const uint32_t length = pass_word(words, trial->refutations->len);
    if (!words->out &&
        (length > words->count || length % refutation_words(trial->step->network->num_inputs)))
        return false;
    g_array_set_size(trial->refutations, length);
    for (uint32_t i = 0; i < length; i++)
        g_array_index(trial->refutations, uint32_t, i) =
            pass_word(words, g_array_index(trial->refutations, uint32_t, i));
    pass_count(words, &trial->moves);
    return pass_network(words, &trial->step->last, trial->step->network, technology) &&
           trial->step->last.outputs;
}

static enum outcome make_own_trials(const struct studio *studio, struct trial *trials,
                                    uint32_t count, const struct patterns *patterns,
                                    const struct sitting *sitting, struct error *err)
{
    uint32_t *times = all_outputs_due(trials->step->network, sitting->max_delay);
    const struct block own = ranks_block(studio->ranks, ranks_self(studio->ranks), count);
    enum outcome worst = OUTCOME_DONE;
#pragma omp parallel for schedule(dynamic) num_threads(studio->threads)
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        const struct visit_order order = {.times = times,
                                          .moves = FIRST_MOVES,
                                          .first_temperature = trials[i].step->last_temperature,
                                          .last_temperature = trials[i].step->last_temperature,
                                          .stream = substream(sitting->stream, i)};
        struct error failure;
        const enum outcome outcome =
            make_trial(studio, trials + i, *patterns, order, sitting->deadline, &failure);
#pragma omp critical
        if (outcome != OUTCOME_DONE && worst != OUTCOME_FAILED) {
            worst = outcome;
            if (outcome == OUTCOME_FAILED)
                *err = failure;
        }
    }
    free(times);
    return ranks_worst_outcome(studio->ranks, worst, err);
}

enum outcome advance_on_patterns(const struct studio *studio, struct step *steps, uint32_t count,
                                 struct patterns *patterns, struct sitting *sitting,
                                 struct error *err)
{
    struct trial *trials = allocate(count, sizeof *trials);
    for (uint32_t i = 0; i < count; i++)
        trials[i] = (struct trial){steps + i, g_array_new(false, true, sizeof(uint32_t)), 0};
    enum outcome outcome = make_own_trials(studio, trials, count, patterns, sitting, err);
    if (outcome == OUTCOME_DONE && !share_items(studio, pass_trial, trials, count, err))
        outcome = OUTCOME_FAILED;
    for (struct trial *trial = trials; trial < trials + count; trial++) {
        for (guint at = 0; outcome == OUTCOME_DONE && at < trial->refutations->len;
             at += refutation_words(patterns->inputs))
            learn_pattern(patterns,
                          (const uint8_t *)&g_array_index(trial->refutations, uint32_t, at));
        sitting->moves += trial->moves;
        g_array_unref(trial->refutations);
    }
    free(trials);
    return outcome;
}
