#include "netlist/windows.h"

#include "core/memory.h"
#include "netlist/visits.h"
#include "netlist/window_pass.h"

#include <stdlib.h>

enum {
    PARTS_A_CORE = 4, /* in one round */
    PARTS_A_GPU = 512,
    LEAST_REACH = 24, /* a round takes at least one part in so many, to pay for its stitching */
    FINEST_CUT = 4,   /* parts are made up to so many times smaller, to give each rank one */
    /* What a pass takes, in hundredths of a round's units of work. */
    WARP_SLOWNESS = 250, /* for one of the kernels' */
    CORE_SLOWNESS = 60,
    WORK_CUT_GATE = 4000
};

static struct window_rules window_rules(const struct workshop *workshop, bool timed)
{
    const struct tuning *tuning = &workshop->settings.tuning;
    return (struct window_rules){
        .library = workshop->pricing.library,
        .use_xor = workshop->pricing.has_xor,
        .timed = timed,
        .penalty_cost = heat_to_temperature(workshop, tuning->window_penalty),
        .last_temperature = heat_to_temperature(workshop, tuning->window_cold),
        .mix = tuning_mix(tuning, timed, tuning->window_swap)};
}

/* Parts come in a multiple of the ranks that the islands were chosen for, so that none waits. */
static struct visits divide_netlist(const struct workshop *workshop, struct round *round)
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
    return plan_visits(workshop, round, parts, lesser(parts, reach));
}

static enum outcome anneal_all(const struct workshop *workshop, const struct window_pass *passes,
                               uint32_t count, struct round *round, const struct deadline *deadline,
                               struct error *err)
{
    size_t windows = 0;
    for (uint32_t i = 0; i < count; i++)
        windows += passes[i].windows.count;
    struct window_order *orders = reallocate(NULL, windows + 1, sizeof *orders), *next = orders;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t window = 0; window < passes[i].windows.count; window++)
            *next++ = passes[i].orders[window];
    const struct window_rules rules = window_rules(workshop, round->max_depth != 0);
    struct window_effort effort = {0};
    const enum outcome outcome =
        backend_anneal(workshop->backend, &rules, orders, windows, deadline, &effort, err);
    round->moves += effort.moves;
    round->device_seconds += effort.device_seconds;
    round->windows += windows;
    free(orders);
    return outcome;
}

/* Ends the passes under way, if any, and begins the next unless these were the last. */
static bool turn_passes(const struct workshop *workshop, struct window_pass *passes, uint32_t count,
                        bool are_last, struct error *err)
{
    uint32_t wrong = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : wrong) num_threads(workshop->threads)
    for (uint32_t i = 0; i < count; i++) {
        wrong += !window_pass_end(passes + i);
        if (!are_last)
            window_pass_begin(passes + i, workshop);
    }
    return !wrong || fail(err, "a fault in evogate or its device: the result of a window failed "
                               "its proof, and is not applied");
}

static uint64_t round_work(const struct workshop *workshop, const struct visits *visits,
                           uint64_t kernel_work)
{
    const struct search_settings *settings = &workshop->settings;
    const uint64_t walkers = (uint64_t)settings->islands * settings->population;
    const uint64_t cut_gates = (uint64_t)visits->parts.all->circuit.num_gates *
                               (1 + (visits->count - 1) / expected_cores(settings));
    ranks_sum(workshop->ranks, &kernel_work, 1);
    return (kernel_work / walkers * (is_sized_for_gpu(settings) ? WARP_SLOWNESS : CORE_SLOWNESS) +
            cut_gates * settings->tuning.window_passes * WORK_CUT_GATE) /
           100;
}

enum outcome evolve_windows(const struct workshop *workshop, struct round *round,
                            const struct deadline *deadline, struct error *err)
{
    const struct search_settings *settings = &workshop->settings;
    struct visits visits = divide_netlist(workshop, round);
    const struct block own = visits.own;
    struct window_pass *passes = allocate(own.count, sizeof *passes);
    for (uint32_t i = 0; i < own.count; i++) {
        const struct piece *part = visited_part(&visits, own.first + i);
        visits.results[own.first + i] = circuit_copy(&part->circuit);
        passes[i] =
            (struct window_pass){.part = visits.results + own.first + i,
                                 .bound = piece_times(&visits.timing, part, true),
                                 .walkers = settings->islands * settings->population / visits.count,
                                 .stream = substream(round->stream, own.first + i)};
    }
    enum outcome outcome = OUTCOME_DONE;
    for (uint32_t left = settings->tuning.window_passes;; left--) {
        const bool is_over = !left || outcome != OUTCOME_DONE;
        if (!turn_passes(workshop, passes, own.count, is_over, err))
            outcome = OUTCOME_FAILED;
        if (is_over)
            break;
        if (outcome == OUTCOME_DONE)
            outcome = anneal_all(workshop, passes, own.count, round, deadline, err);
    }
    uint64_t kernel_work = 0;
    for (uint32_t i = 0; i < own.count; i++) {
        kernel_work += passes[i].work;
        free(passes[i].bound);
    }
    free(passes);
    round->work = round_work(workshop, &visits, kernel_work);
    return end_visits(workshop, &visits, round, outcome, err);
}
