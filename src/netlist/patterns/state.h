/* One sweep of a part on patterns, while it is under way. docs/search.md describes the method.
 * A node keeps the value that it had when the sweep began, and new gates follow the old ones. */
#pragma once
#include "netlist/patterns/rules.h"
#include "netlist/readers.h"

enum { MOST_NEW_GATES = 3, NO_DEMAND = 0 };

/* `operand` must keep its value where `reader` must, and one of the two literals is 1. */
struct demand {
    uint32_t operand, reader, either[2];
    uint32_t previous; /* the operand's demand before this one */
};

struct pattern_sweep {
    const struct pattern_rules *rules;
    const struct circuit *circuit;
    struct readers readers; /* as the sweep began */
    struct stream stream;
    uint64_t work;

    uint32_t first_gate, nodes, room;
    struct gate *gates;
    uint32_t *references, *stack;
    uint32_t *levels, *due;
    uint32_t *replacements; /* a literal for each node: its own, unless it has moved */

    struct demand *demands; /* in the order made, from 1 */
    uint32_t num_demands;
    uint32_t *last_demand;

    /* [word][node], for 64 patterns each */
    uint64_t *values, *care;
    uint32_t learned; /* counterexamples so far, in all sweeps of the part */
};

static inline uint64_t *values_of_word(const struct pattern_sweep *sweep, uint32_t word)
{
    return sweep->values + (size_t)word * sweep->room;
}

static inline uint64_t *care_of_word(const struct pattern_sweep *sweep, uint32_t word)
{
    return sweep->care + (size_t)word * sweep->room;
}

static inline uint64_t literal_value(const uint64_t *values, uint32_t literal)
{
    return values[literal / 2] ^ (0 - (uint64_t)(literal & 1));
}
