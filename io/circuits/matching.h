/* Finds the LUT, or the gate of a list, that computes a function. */
#pragma once
#include "core/network.h"

#include <glib.h>

struct matcher {
    const struct technology *technology;
    GHashTable *matches; /* by function */
    uint32_t one;        /* the node that makes the constant 1, once a gate needs it */
};

struct matcher matcher_new(const struct technology *technology);
void matcher_free(struct matcher *matcher);

/* Adds a cell with the function of `wanted`, which depends on each operand, and returns its node.
 * A gate's pins may be in any order, tied together, or constant. Returns 0 if there is no such
 * cell, and always for a library, whose cells a netlist has to name. */
uint32_t matcher_add(struct matcher *matcher, struct network *network, const struct cell *wanted);
