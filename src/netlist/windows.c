#include "netlist/windows.h"

#include "core/memory.h"
#include "netlist/refactoring/refactoring.h"
#include "netlist/relay.h"
#include "netlist/visits.h"

#include <stdlib.h>

enum {
    PARTS_A_CORE = 4, /* in one round */
    PARTS_A_GPU = 512,
    LEAST_REACH = 6, /* a round takes at least one part in so many, to pay for its stitching */
    FINEST_CUT = 4,  /* parts are made up to so many times smaller, to give each rank one */
    /* What a pass takes, in hundredths of a round's units of work. */
    WARP_SLOWNESS = 600, /* for one of the kernels' */
    CORE_SLOWNESS = 60,
    WORK_CUT_GATE = 5000,
    REFACTORING_IN_PASSES = 12 /* it takes the host as long as so many */
};

/* Parts come in a multiple of the ranks that the islands were chosen for, so that none waits. */
static struct visits divide_netlist(const struct workshop *workshop, struct round *round,
                                    uint32_t copies)
{
    const struct search_settings *settings = &workshop->settings;
    const bool on_gpu = is_sized_for_gpu(settings);
    const uint32_t gates = round->netlist->num_gates;
    const uint32_t hands = on_gpu ? expected_gpus(settings) : settings->islands;
    uint32_t parts = 1 + (gates - 1) / settings->tuning.window_part_gates;
    if (parts > 1 && parts * FINEST_CUT >= hands)
        parts = lesser(gates, round_up(parts, hands));
    const uint32_t reach = greater(hands * (on_gpu ? PARTS_A_GPU : PARTS_A_CORE),
                                   round_up(parts / LEAST_REACH, hands));
    const uint32_t visited = lesser(parts, reach);
    return plan_visits(workshop, round, parts, visited, copies * visited);
}

static uint64_t round_work(const struct workshop *workshop, const struct visits *visits,
                           uint64_t kernel_work, uint32_t passes)
{
    const struct search_settings *settings = &workshop->settings;
    const uint64_t walkers = (uint64_t)settings->islands * settings->population;
    const uint64_t cut_gates = (uint64_t)visits->parts.all->circuit.num_gates *
                               (1 + (visits->count - 1) / expected_cores(settings));
    ranks_sum(workshop->ranks, &kernel_work, 1);
    return (kernel_work / walkers * (is_sized_for_gpu(settings) ? WARP_SLOWNESS : CORE_SLOWNESS) +
            cut_gates * passes * WORK_CUT_GATE) /
           100;
}

/* Of a part's two visits, the second is to a refactored copy. Arithmetic has no small sums of
 * products, so a copy that grows too much gets none. */
static void refactor_copies(const struct workshop *workshop, struct window_pass *passes,
                            struct block own)
{
    const struct tuning *tuning = &workshop->settings.tuning;
#pragma omp parallel for schedule(dynamic) num_threads(workshop->threads)
    for (uint32_t i = !(own.first % 2); i < own.count; i += 2) {
        struct circuit *part = passes[i].part;
        const uint64_t most = (100 + tuning->refactoring_growth) * workshop_price(workshop, part);
        const struct circuit made = refactor(part, passes[i].bound, tuning->refactoring_inputs,
                                             substream(passes[i].stream, UINT32_MAX));
        circuit_free(part);
        *part = made;
        if (100 * workshop_price(workshop, part) > most)
            circuit_free(part);
    }
}

static struct window_pass *open_passes(const struct workshop *workshop, struct visits *visits,
                                       struct round *round)
{
    const struct search_settings *settings = &workshop->settings;
    const uint32_t walkers = settings->islands * settings->population / visits->count;
    struct window_pass *passes = allocate(visits->own.count, sizeof *passes);
    for (uint32_t i = 0; i < visits->own.count; i++) {
        const uint32_t visit = visits->own.first + i;
        const struct piece *part = visited_part(visits, visit);
        visits->results[visit] = circuit_copy(&part->circuit);
        passes[i] = (struct window_pass){.part = visits->results + visit,
                                         .bound = piece_times(&visits->timing, part, true),
                                         .walkers = walkers,
                                         .stream = substream(round->stream, visit)};
    }
    return passes;
}

/* Returns the work that they ordered. */
static uint64_t close_passes(struct window_pass *passes, uint32_t count)
{
    uint64_t kernel_work = 0;
    for (uint32_t i = 0; i < count; i++) {
        kernel_work += passes[i].work;
        free(passes[i].bound);
    }
    free(passes);
    return kernel_work;
}

enum outcome evolve_windows(const struct workshop *workshop, bool refactors, struct round *round,
                            const struct deadline *deadline, struct error *err)
{
    const struct tuning *tuning = &workshop->settings.tuning;
    /* A GPU's passes are quick beside the stitching that ends a round. */
    const uint32_t num_passes = (refactors ? tuning->refactoring_passes : tuning->window_passes) *
                                (is_sized_for_gpu(&workshop->settings) ? 2 : 1);
    struct visits visits = divide_netlist(workshop, round, 1 + refactors);
    const uint32_t count = visits.own.count;
    struct window_pass *passes = open_passes(workshop, &visits, round);
    if (refactors)
        refactor_copies(workshop, passes, visits.own);
    const enum outcome outcome =
        run_passes(workshop, (struct team){passes, count}, num_passes, round, deadline, err);
    round->work = round_work(workshop, &visits, close_passes(passes, count),
                             num_passes + (refactors ? REFACTORING_IN_PASSES : 0));
    return end_visits(workshop, &visits, round, outcome, err);
}
