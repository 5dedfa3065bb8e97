/* How hot an attempt is, and how strictly its walkers are selected, as its cycle goes by. */
#pragma once
#include "search/state.h"

/* Temperatures, in thousandths of a gate. */
enum { GROWING_HEAT = 650, COLD = 200 };

/* Circuits above this size are far from any optimum, and gain from every winner. */
enum { LARGE_GATES = 180 };

/* From 0 at the start of a cycle to 1000 at its end. */
uint32_t cycle_progress(const struct instance *instance, const struct attempt *attempt);

uint32_t attempt_temperature(const struct instance *instance, const struct attempt *attempt);

/* For a selection every `interval` epochs: a walker or an island that is this much less fit has
 * half the offspring. */
uint32_t attempt_half_life(const struct instance *instance, const struct attempt *attempt,
                           unsigned interval);
