#include "netlist/parts.h"

#include "core/memory.h"
#include "netlist/cutting.h"
#include "netlist/patterns/sweep.h"
#include "netlist/sharing.h"
#include "netlist/stitching.h"
#include "netlist/timing.h"

#include <glib.h>
#include <stdlib.h>

enum {
    SIZE_STEP = 6,
    ISLANDS_A_CORE = 8,    /* on a host with a GPU */
    GATES_A_TURN = 100000, /* a core sweeps one more part for so many, to pay for the stitching */
    SHARE_OF_AGE = 40,     /* later rounds are longer, so that their patterns serve more sweeps */
    LONGEST_BY_AGE = 200000000
};

struct part_plan plan_parts(const struct tuning *tuning, unsigned size, uint32_t netlist_gates,
                            uint64_t so_far)
{
    uint32_t most_gates = tuning->part_gates;
    while (size--)
        most_gates *= SIZE_STEP;
    const uint32_t parts = greater(1, (netlist_gates + most_gates - 1) / most_gates);
    const uint32_t gates = greater(1, (netlist_gates + parts - 1) / parts);
    const uint64_t least = MAX(tuning->least_part_work, MIN(so_far / SHARE_OF_AGE, LONGEST_BY_AGE));
    return (struct part_plan){gates, MAX((uint64_t)tuning->part_work * gates,
                                         MIN(least, 20 * (uint64_t)tuning->part_work * gates))};
}

static struct pattern_rules pattern_rules(const struct workshop *workshop, struct part_plan plan)
{
    const struct tuning *tuning = &workshop->settings.tuning;
    const struct pricing *pricing = &workshop->pricing;
    return (struct pattern_rules){
        .and_cost = pricing->and_price,
        .xor_cost = pricing->has_xor ? pricing->xor_price : 0,
        .first_temperature = heat_to_temperature(workshop, tuning->pattern_heat),
        .last_temperature = heat_to_temperature(workshop, tuning->pattern_cold),
        .words = tuning->pattern_words,
        .divisors = tuning->pattern_divisors,
        .readers = tuning->pattern_readers,
        .conflicts = tuning->pattern_conflicts,
        .refutations = tuning->pattern_refutations,
        .work = plan.work};
}

/* Where there are more visits than parts, the cheapest result of each counts. */
static void choose_results(const struct workshop *workshop, struct pieces *parts,
                           const struct circuit *results, uint32_t visits)
{
    for (uint32_t visit = 0; visit < visits; visit++) {
        struct piece *part = parts->all + visit % parts->count;
        if (piece_has_result(part) &&
            workshop_price(workshop, &part->result) <= workshop_price(workshop, results + visit))
            continue;
        circuit_free(&part->result);
        part->result = circuit_copy(results + visit);
    }
}

static uint64_t sweep_own(const struct workshop *workshop, const struct pattern_rules *rules,
                          struct round *round, const struct pieces *parts, struct circuit *results,
                          uint32_t visits, const struct deadline *deadline)
{
    const struct block own = ranks_block(workshop->ranks, ranks_self(workshop->ranks), visits);
    struct timing timing = timing_for(round->netlist, parts, round->max_depth, next_stream(round));
    uint64_t moves = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : moves)                                    \
    num_threads(greater(1, lesser(workshop->threads, own.count)))
    for (uint32_t visit = own.first; visit < own.first + own.count; visit++) {
        const struct piece *part = parts->all + visit % parts->count;
        uint32_t *times = piece_times(&timing, part, false);
        results[visit] = sweep_on_patterns(&part->circuit, times, rules,
                                           substream(round->stream, visit), deadline, &moves);
        free(times);
    }
    timing_free(&timing);
    return moves;
}

enum outcome sweep_parts(const struct workshop *workshop, struct part_plan plan,
                         struct round *round, const struct deadline *deadline, struct error *err)
{
    const struct search_settings *settings = &workshop->settings;
    const uint32_t cores = is_sized_for_gpu(settings)
                               ? greater(2, settings->islands / ISLANDS_A_CORE)
                               : settings->islands;
    const uint32_t gates = round->netlist->num_gates;
    const uint32_t turns = 1 + gates / greater(GATES_A_TURN, plan.gates * 100),
                   visits = cores * turns;
    const struct pattern_rules rules = pattern_rules(workshop, plan);
    struct pieces parts = cut_parts(round->netlist, plan.gates, visits, next_stream(round));
    struct circuit *results = allocate(visits, sizeof *results);
    round->moves = sweep_own(workshop, &rules, round, &parts, results, visits, deadline);
    enum outcome outcome = ranks_worst_outcome(
        workshop->ranks, deadline_passed(deadline) ? OUTCOME_STOPPED : OUTCOME_DONE, err);
    if (outcome == OUTCOME_DONE && !share_results(workshop->ranks, &parts, results, visits, err))
        outcome = OUTCOME_FAILED;
    if (outcome == OUTCOME_DONE) {
        choose_results(workshop, &parts, results, visits);
        round->result = stitch(round->netlist, &parts, round->stream);
        round->work = turns * plan.work + (uint64_t)WORK_STITCHED_GATE * gates;
        ranks_sum(workshop->ranks, &round->moves, 1);
    }
    for (uint32_t visit = 0; visit < visits; visit++)
        circuit_free(results + visit);
    free(results);
    pieces_free(&parts);
    return outcome;
}
