/* A specification's own circuit, as the yardstick for a result and for --max-depth input. */
#pragma once
#include "core/goal.h"

/* Counted in the gate set. A circuit of other gates is first rewritten in it, gate for gate. */
struct circuit_size baseline_size(const struct circuit *circuit, const struct gate_set *set);
