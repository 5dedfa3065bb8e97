#include "netlist/visits.h"

#include "core/memory.h"
#include "netlist/cutting.h"
#include "netlist/sharing.h"
#include "netlist/stitching.h"

#include <stdlib.h>

enum { LEAST_PART_LEVELS = 4 };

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
                          uint32_t count)
{
    struct visits visits = {
        .parts = cut_parts(round->netlist, parts, lesser(parts, count), next_stream(round)),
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
        struct piece *part = visits->parts.all + visit % visits->parts.count;
        struct circuit *result = visits->results + visit;
        if (piece_has_result(part) &&
            workshop_price(workshop, &part->result) <= workshop_price(workshop, result))
            continue;
        circuit_free(&part->result);
        part->result = *result;
        *result = (struct circuit){0};
    }
}

enum outcome end_visits(const struct workshop *workshop, struct visits *visits, struct round *round,
                        enum outcome own, struct error *err)
{
    enum outcome outcome = ranks_worst_outcome(workshop->ranks, own, err);
    if (outcome == OUTCOME_DONE &&
        !share_results(workshop->ranks, &visits->parts, visits->results, visits->count, err))
        outcome = OUTCOME_FAILED;
    if (outcome == OUTCOME_DONE) {
        choose_results(workshop, visits);
        round->result = stitch(round->netlist, &visits->parts, round->stream);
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
