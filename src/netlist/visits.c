#include "netlist/visits.h"

#include "core/memory.h"
#include "netlist/cutting.h"
#include "netlist/regrouping/regrouping.h"
#include "netlist/sharing.h"
#include "netlist/stitching.h"

#include <stdlib.h>

enum {
    LEAST_PART_LEVELS = 4,
    MOST_TRIES = 8,
    MOST_GATES_FOR_TRIES = 1 << 18, /* each try holds a copy */
    GATES_A_RISE = 8192             /* regrouping may add a gate for so many */
};

static uint32_t *bound_of(const struct round *round)
{
    if (!round->max_depth)
        return NULL;
    const uint32_t first = circuit_first_gate(round->netlist);
    const uint32_t end = first + round->netlist->ports.num_outputs;
    uint32_t *bound = allocate(end, sizeof *bound);
    for (uint32_t output = first; output < end; output++)
        bound[output] = lesser(round->max_depth, INT32_MAX);
    return bound;
}

struct visits plan_visits(const struct workshop *workshop, struct round *round, uint32_t parts,
                          uint32_t visited, uint32_t count)
{
    struct visits visits = {.parts = cut_parts(round->netlist, parts, visited, next_stream(round)),
                            .count = count,
                            .own = ranks_block(workshop->ranks, ranks_self(workshop->ranks), count),
                            .results = allocate(count, sizeof *visits.results)};
    uint32_t *bound = bound_of(round);
    visits.timing = timing_for(round->netlist, bound, &visits.parts,
                               greater(LEAST_PART_LEVELS, round->max_depth / visits.parts.count),
                               next_stream(round));
    free(bound);
    return visits;
}

static void choose_results(const struct workshop *workshop, struct visits *visits)
{
    for (uint32_t visit = 0; visit < visits->count; visit++) {
        struct piece *part = visited_part(visits, visit);
        struct circuit *result = visits->results + visit;
        if (!result->outputs ||
            (piece_has_result(part) &&
             workshop_price(workshop, &part->result) <= workshop_price(workshop, result)))
            continue;
        circuit_free(&part->result);
        part->result = *result;
        *result = (struct circuit){0};
    }
}

/* Pairs of operands that different parts have in common are seen only here. The cores beside a GPU
 * would be idle, so there it takes the best of several tries. */
static void regroup_result(const struct workshop *workshop, struct round *round)
{
    const struct search_settings *settings = &workshop->settings;
    const uint32_t tries =
        is_sized_for_gpu(settings) && round->result.num_gates <= MOST_GATES_FOR_TRIES
            ? lesser(MOST_TRIES, expected_cores(settings) / expected_gpus(settings))
            : 1;
    const struct stream stream = next_stream(round);
    uint32_t *bound = bound_of(round);
    struct circuit tried[MOST_TRIES];
#pragma omp parallel for num_threads(lesser(tries, workshop->threads))
    for (uint32_t i = 0; i < tries; i++) {
        struct stream own = substream(stream, i);
        const uint32_t dissolved = draw_below(&own, settings->tuning.dissolved_gates + 1);
        tried[i] = regroup(&round->result, bound, dissolved, own);
    }
    free(bound);
    uint32_t most_gates = round->result.num_gates + round->result.num_gates / GATES_A_RISE;
    for (uint32_t i = 0; i < tries; i++) {
        const bool is_kept = tried[i].num_gates <= most_gates;
        circuit_free(is_kept ? &round->result : tried + i);
        if (is_kept) {
            round->result = tried[i];
            most_gates = tried[i].num_gates;
        }
    }
}

enum outcome end_visits(const struct workshop *workshop, struct visits *visits, struct round *round,
                        enum outcome own, struct error *err)
{
    enum outcome outcome = ranks_worst_outcome(workshop->ranks, own, err);
    if (outcome == OUTCOME_DONE && !share_results(workshop->ranks, visits, err))
        outcome = OUTCOME_FAILED;
    if (outcome == OUTCOME_DONE) {
        choose_results(workshop, visits);
        round->result = stitch(round->netlist, &visits->parts, next_stream(round));
        regroup_result(workshop, round);
        round->work += (uint64_t)WORK_STITCHED_GATE * round->netlist->num_gates;
        ranks_sum(workshop->ranks, &round->moves, 1);
        ranks_sum(workshop->ranks, &round->windows, 1);
    }
    for (uint32_t visit = 0; visit < visits->count; visit++)
        circuit_free(visits->results + visit);
    free(visits->results);
    timing_free(&visits->timing);
    pieces_free(&visits->parts);
    return outcome;
}
