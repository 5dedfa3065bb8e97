/* The patterns of a sweep: each node's values on them, and those on which its value matters. They
 * only suggest moves, so nothing here bears on correctness. */
#pragma once
#include "netlist/patterns/state.h"

/* Random inputs, some mostly 0 and some mostly 1. */
void pool_fill(struct pattern_sweep *sweep);
/* All gates, with care for the outputs alone. */
void pool_simulate(struct pattern_sweep *sweep);
void pool_simulate_new_gate(struct pattern_sweep *sweep, uint32_t node);
void pool_pass_demand(struct pattern_sweep *sweep, const struct demand *demand);

/* An input of a counterexample. The others may have any value. */
struct assigned_input {
    uint32_t node;
    bool value;
};

/* Puts a counterexample in an older one's place, as a pattern on which `node` matters. */
void pool_learn(struct pattern_sweep *sweep, const struct assigned_input *inputs, uint32_t count,
                uint32_t node);
