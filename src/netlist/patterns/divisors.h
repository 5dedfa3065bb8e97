/* The divisors of a gate: the nodes that its replacement may be built from. */
#pragma once
#include "netlist/patterns/state.h"

struct divisors {
    uint32_t *nodes; /* the nearest first */
    uint32_t count;
    uint32_t *queue, *seen_from; /* the second by node: the gate whose search last met it */
};

struct divisors divisors_new(uint32_t room);
void divisors_free(struct divisors *divisors);

/* Live nodes around `node` that come before it and are not too late for it. */
void divisors_collect(struct divisors *divisors, struct pattern_sweep *sweep, uint32_t node);
