#include "search/schedule.h"

#include "search/jobs.h"

enum {
    SMALL_GATES = 110, /* larger circuits are heated less */
    SHORTEST_PULSE = 32,
    /* The parts of a pulse, in thousandths. */
    HOT_UNTIL = 680,
    COLD_FROM = 937,
    /* In gates. */
    GROWING_HALF_LIFE = 10,
    COLD_HALF_LIFE = 13,
    HALF_LIFE_FACTOR = 8000
};

static uint64_t cycle_age(const struct instance *instance, const struct attempt *attempt)
{
    return instance->status.epochs - attempt->cycle_start;
}

uint32_t cycle_progress(const struct instance *instance, const struct attempt *attempt)
{
    return attempt->growing
               ? 0
               : (uint32_t)(1000 * cycle_age(instance, attempt) / attempt->cycle_length);
}

/* These goals lie behind many larger circuits, and need all their heat and one slow cooling. */
static bool is_bounded(const struct instance *instance)
{
    return instance->encoding.problem.numeric || instance->settings.goal.bounds.max_depth;
}

/* A few walkers must cool slowly. Among many, some come out of every short pulse well. */
static uint64_t pulses_a_cycle(const struct instance *instance, const struct attempt *attempt)
{
    const uint64_t walkers = (uint64_t)instance->settings.islands * instance->settings.population;
    const uint64_t shortest = greater(SHORTEST_PULSE, mean_gates(attempt) > LARGE_GATES ? 64 : 0);
    uint64_t pulses = 1;
    while (!is_bounded(instance) && 16 * pulses * pulses <= walkers &&
           2 * pulses * shortest <= attempt->cycle_length)
        pulses *= 2;
    return pulses;
}

/* From 0 to 1000, for the epoch of the cycle with this age. */
static uint32_t pulse_progress(const struct attempt *attempt, uint64_t pulses, uint64_t age)
{
    return (uint32_t)(1000 * (age * pulses % attempt->cycle_length) / attempt->cycle_length);
}

uint32_t attempt_temperature(const struct instance *instance, const struct attempt *attempt)
{
    if (attempt->growing)
        return GROWING_HEAT;
    /* A large circuit has no time to recover from heat. */
    const uint32_t gates = is_bounded(instance) ? 0 : mean_gates(attempt);
    const uint32_t range = (attempt->strategy.hot - COLD) * 2 * SMALL_GATES /
                           (SMALL_GATES + greater(SMALL_GATES, gates));
    const uint64_t pulses = pulses_a_cycle(instance, attempt);
    const uint32_t progress = pulse_progress(attempt, pulses, cycle_age(instance, attempt));
    if (pulses == 1)
        return COLD + range * (1000 - progress) / 1000;
    const uint32_t cooling = COLD_FROM - HOT_UNTIL;
    return COLD + range * lesser(cooling, COLD_FROM - lesser(progress, COLD_FROM)) / cooling;
}

/* A small circuit's size says little while it is hot, and selecting on it wastes variety. A large
 * one is selected all the time, and that adds up, so a longer cycle has less of it. */
uint32_t attempt_half_life(const struct instance *instance, const struct attempt *attempt,
                           unsigned interval)
{
    const uint64_t gate = instance->encoding.pricing.gate_cost, age = cycle_age(instance, attempt);
    const uint64_t size = lesser(mean_gates(attempt), MAX_SLOTS) + 16;
    if (attempt->growing)
        return GROWING_HALF_LIFE * (uint32_t)gate;
    if (!is_bounded(instance) && mean_gates(attempt) <= LARGE_GATES) {
        const uint64_t pulses = pulses_a_cycle(instance, attempt);
        const bool was_cold = age * pulses % attempt->cycle_length < interval * pulses ||
                              pulse_progress(attempt, pulses, age - 1) >= COLD_FROM;
        return was_cold ? COLD_HALF_LIFE * (uint32_t)gate : NO_PRICE;
    }
    const uint64_t half_life = gate * HALF_LIFE_FACTOR * attempt->cycle_length / (size * size);
    return half_life < NO_PRICE ? greater(1, (uint32_t)half_life) : NO_PRICE;
}
