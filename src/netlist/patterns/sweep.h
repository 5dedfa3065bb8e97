/* Sweeps on patterns: each gate's replacement is found on a pool of patterns, and proved by SAT. */
#pragma once
#include "core/circuit.h"
#include "core/deadline.h"
#include "netlist/patterns/rules.h"

/* Sweeps the part again and again until the work is spent, and returns the cheapest circuit met:
 * the latest of equals. `times` is NULL or as piece_times gives them, and the part keeps them.
 * Once the deadline has passed, the result is still right, but not repeatable. Adds to `moves`. */
struct circuit sweep_on_patterns(const struct circuit *part, const uint32_t *times,
                                 const struct pattern_rules *rules, struct stream stream,
                                 const struct deadline *deadline, uint64_t *moves);
