/* A specification's own circuit, as the yardstick for a result and for --max-depth input. */
#pragma once
#include "core/goal.h"

/* Counted in the gate set. A circuit of other gates is first rewritten in it, gate for gate. One
 * that is not in the set's technology is counted in two-input gates, and is not `in_set`. */
struct circuit_size baseline_size(const struct circuit *circuit, const struct gate_set *set);
