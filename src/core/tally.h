/* How many gates, LUTs or cells of each type a circuit has. */
#pragma once
#include "core/goal.h"

struct tally {
    const char *name; /* NULL ends a list; "lut2" is a LUT that uses two inputs */
    uint32_t count;
};

/* The types that are used. With a technology, the circuit is in it, and the names last as long as
 * that does. The caller frees the list. */
struct tally *circuit_tally(const struct circuit *circuit, const struct technology *technology);
