#include "search/schedule.h"

#include "kernels/problem.h"
#include "search/seeds.h"

static uint64_t cycle_age(const struct schedule *schedule, const struct attempt *attempt)
{
    return schedule->epoch - attempt->cycle_start;
}

uint32_t cycle_progress(const struct schedule *schedule, const struct attempt *attempt)
{
    return attempt->growing
               ? 0
               : (uint32_t)(1000 * cycle_age(schedule, attempt) / attempt->cycle_length);
}

/* A few walkers must cool slowly. Among many, some come out of every short pulse well. */
static uint64_t pulses_a_cycle(const struct schedule *schedule, const struct attempt *attempt)
{
    const struct tuning *tuning = schedule->tuning;
    const uint64_t shortest = mean_gates(attempt) > tuning->large_gates
                                  ? tuning->shortest_large_pulse
                                  : tuning->shortest_pulse;
    uint64_t pulses = 1;
    while (!schedule->bounded && tuning->pulse_walkers * pulses * pulses <= schedule->walkers &&
           2 * pulses * shortest <= attempt->cycle_length)
        pulses *= 2;
    return pulses;
}

/* From 0 to 1000, for the epoch of the cycle with this age. */
static uint32_t pulse_progress(const struct attempt *attempt, uint64_t pulses, uint64_t age)
{
    return (uint32_t)(1000 * (age * pulses % attempt->cycle_length) / attempt->cycle_length);
}

/* Heat that moves dear gates leaves cheap ones in disorder, so every second cycle is theirs. A
 * given circuit, or the best one, has its dear gates in place and begins with that. */
uint32_t attempt_unit(const struct schedule *schedule, const struct attempt *attempt)
{
    const struct tuning *tuning = schedule->tuning;
    const uint32_t source = attempt->strategy.source, gate = schedule->gate_cost;
    const bool is_settled = source == SOURCE_USER || source == SOURCE_CHAMPION;
    if (attempt->growing || attempt->cycles % 2 == is_settled ||
        100 * schedule->cheapest_cost >= tuning->cheap_gate * gate)
        return gate;
    return greater(schedule->cheapest_cost, gate / tuning->dear_gate);
}

uint32_t attempt_temperature(const struct schedule *schedule, const struct attempt *attempt)
{
    const struct tuning *tuning = schedule->tuning;
    if (attempt->growing)
        return tuning->growing_heat;
    /* A large circuit has no time to recover from heat. */
    const uint32_t gates = schedule->bounded ? 0 : mean_gates(attempt);
    const uint64_t above_cold = greater(attempt->strategy.hot, tuning->cold) - tuning->cold;
    const uint32_t small = tuning->small_gates;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): small_gates is at least 1
    const uint32_t range = (uint32_t)(above_cold * 2 * small / (small + greater(small, gates)));
    const uint64_t pulses = pulses_a_cycle(schedule, attempt);
    const uint32_t progress = pulse_progress(attempt, pulses, cycle_age(schedule, attempt));
    if (pulses == 1)
        return tuning->cold + range * (1000 - progress) / 1000;
    const uint32_t cooling = tuning->cold_from - tuning->hot_until;
    return tuning->cold +
           range * lesser(cooling, tuning->cold_from - lesser(progress, tuning->cold_from)) /
               cooling;
}

/* A small circuit's size says little while it is hot, and selecting on it wastes variety. A large
 * one is selected all the time, and that adds up, so a longer cycle has less of it. */
uint32_t attempt_half_life(const struct schedule *schedule, const struct attempt *attempt,
                           unsigned interval)
{
    const struct tuning *tuning = schedule->tuning;
    const uint64_t gate = attempt_unit(schedule, attempt), age = cycle_age(schedule, attempt);
    const uint64_t size = lesser(mean_gates(attempt), MAX_SLOTS) + 16;
    if (attempt->growing)
        return tuning->growing_half_life * (uint32_t)gate;
    if (!schedule->bounded && mean_gates(attempt) <= tuning->large_gates) {
        const uint64_t pulses = pulses_a_cycle(schedule, attempt);
        const bool was_cold = age * pulses % attempt->cycle_length < interval * pulses ||
                              pulse_progress(attempt, pulses, age - 1) >= tuning->cold_from;
        return was_cold ? tuning->cold_half_life * (uint32_t)gate : NO_PRICE;
    }
    const uint64_t half_life =
        gate * tuning->large_half_life * attempt->cycle_length / (size * size);
    return half_life < NO_PRICE ? greater(1, (uint32_t)half_life) : NO_PRICE;
}
