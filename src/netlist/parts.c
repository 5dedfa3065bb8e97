#include "netlist/parts.h"

#include "netlist/patterns/sweep.h"
#include "netlist/visits.h"

#include <glib.h>
#include <stdlib.h>

enum {
    SIZE_STEP = 6,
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

static void sweep_own(const struct workshop *workshop, const struct pattern_rules *rules,
                      const struct visits *visits, struct round *round,
                      const struct deadline *deadline)
{
    const struct block own = visits->own;
    uint64_t moves = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : moves) num_threads(workshop->threads)
    for (uint32_t visit = own.first; visit < own.first + own.count; visit++) {
        const struct piece *part = visited_part(visits, visit);
        uint32_t *times = piece_times(&visits->timing, part, false);
        visits->results[visit] = sweep_on_patterns(
            &part->circuit, times, rules, substream(round->stream, visit), deadline, &moves);
        free(times);
    }
    round->moves = moves;
}

enum outcome sweep_parts(const struct workshop *workshop, struct part_plan plan,
                         struct round *round, const struct deadline *deadline, struct error *err)
{
    const uint32_t gates = round->netlist->num_gates;
    const uint32_t turns = 1 + gates / greater(GATES_A_TURN, plan.gates * 100);
    const struct pattern_rules rules = pattern_rules(workshop, plan);
    const uint32_t parts = (gates + plan.gates - 1) / plan.gates;
    const uint32_t count = turns * expected_cores(&workshop->settings);
    struct visits visits = plan_visits(workshop, round, parts, lesser(parts, count), count);
    sweep_own(workshop, &rules, &visits, round, deadline);
    round->work = turns * plan.work;
    return end_visits(workshop, &visits, round,
                      deadline_passed(deadline) ? OUTCOME_STOPPED : OUTCOME_DONE, err);
}
