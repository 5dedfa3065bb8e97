/* How hot an attempt is, and how strictly its walkers are selected, as its cycle goes by. */
#pragma once
#include "search/attempt.h"
#include "search/tuning.h"

struct schedule {
    const struct tuning *tuning;
    uint64_t epoch;
    uint64_t walkers;                  /* of the instance */
    uint32_t gate_cost, cheapest_cost; /* of a typical gate, and of the cheaper of AND and XOR */
    /* A goal with a bound on the error or the depth lies behind many larger circuits, and needs all
     * its heat and one slow cooling. */
    bool bounded;
};

/* From 0 at the start of a cycle to 1000 at its end. */
uint32_t cycle_progress(const struct schedule *schedule, const struct attempt *attempt);

/* The cost that counts as one gate in the attempt's heat and selection. */
uint32_t attempt_unit(const struct schedule *schedule, const struct attempt *attempt);

/* In thousandths of that. */
uint32_t attempt_temperature(const struct schedule *schedule, const struct attempt *attempt);

/* For a selection every `interval` epochs: a walker or an island that is this much less fit has
 * half the offspring. */
uint32_t attempt_half_life(const struct schedule *schedule, const struct attempt *attempt,
                           unsigned interval);
