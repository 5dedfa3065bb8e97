#include "netlist/relay.h"

#include "core/memory.h"
#include "netlist/proof.h"

#include <stdlib.h>

struct relay {
    const struct workshop *workshop;
    struct round *round;
    const struct deadline *deadline;
    struct error *err;
    enum outcome outcome; /* of the device's work */
    uint32_t wrong_passes;
};

static struct window_rules window_rules(const struct workshop *workshop, bool timed)
{
    const struct tuning *tuning = &workshop->settings.tuning;
    return (struct window_rules){
        .library = workshop->pricing.library,
        /* A hot window fills up with whatever is nearly free. */
        .least_cost = workshop->pricing.gate_cost / 2,
        .use_xor = workshop->pricing.has_xor,
        .timed = timed,
        .penalty_cost = heat_to_temperature(workshop, tuning->window_penalty),
        .last_temperature = heat_to_temperature(workshop, tuning->window_cold),
        .mix = tuning_mix(tuning, timed, tuning->window_swap)};
}

static void anneal_team(struct relay *relay, struct team team)
{
    size_t windows = 0;
    for (uint32_t i = 0; i < team.count; i++)
        windows += team.passes[i].windows.count;
    struct window_order *orders = reallocate(NULL, windows + 1, sizeof *orders), *next = orders;
    for (uint32_t i = 0; i < team.count; i++)
        for (uint32_t window = 0; window < team.passes[i].windows.count; window++)
            *next++ = team.passes[i].orders[window];
    struct round *round = relay->round;
    const struct window_rules rules = window_rules(relay->workshop, round->max_depth != 0);
    struct window_effort effort = {0};
    relay->outcome = backend_anneal(relay->workshop->backend, &rules, orders, windows,
                                    relay->deadline, &effort, relay->err);
    round->moves += effort.moves;
    round->device_seconds += effort.device_seconds;
    round->windows += windows;
    free(orders);
}

static bool is_going_on(const struct relay *relay)
{
    return relay->outcome == OUTCOME_DONE && !relay->wrong_passes;
}

/* The device anneals one team. The other ends its passes, if it has begun any, and begins the next
 * unless these were the last. */
static void run_leg(struct relay *relay, struct team annealed, struct team turned, bool are_last)
{
    const bool anneals = annealed.count && is_going_on(relay);
    const bool begins = !are_last && is_going_on(relay);
    if (!turned.count) {
        if (anneals)
            anneal_team(relay, annealed);
        return;
    }
    uint32_t wrong = 0;
#pragma omp parallel reduction(+ : wrong) num_threads(relay->workshop->threads)
    {
#pragma omp master
        if (anneals)
            anneal_team(relay, annealed);
#pragma omp for schedule(dynamic)
        for (uint32_t i = 0; i < turned.count; i++) {
            wrong += !window_pass_end(turned.passes + i);
            if (begins && turned.passes[i].part->outputs)
                window_pass_begin(turned.passes + i, relay->workshop);
        }
    }
    relay->wrong_passes += wrong;
}

enum outcome run_passes(const struct workshop *workshop, struct team all, uint32_t num_passes,
                        struct round *round, const struct deadline *deadline, struct error *err)
{
    struct relay relay = {workshop, round, deadline, err, OUTCOME_DONE, 0};
    const uint32_t second_count = workshop->has_gpu ? all.count / 2 : 0;
    const struct team first = {all.passes, all.count - second_count}, none = {0};
    const struct team second = {all.passes + first.count, second_count};
    run_leg(&relay, none, first, false);
    for (uint32_t left = num_passes; left && is_going_on(&relay); left--) {
        run_leg(&relay, first, second, false);
        run_leg(&relay, second, first, left == 1);
    }
    run_leg(&relay, none, all, true);
    if (!relay.wrong_passes)
        return relay.outcome;
    fail(err, FAILED_PROOF);
    return OUTCOME_FAILED;
}
