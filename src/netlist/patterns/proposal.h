/* Finds a replacement for a gate that does as well on the patterns. */
#pragma once
#include "netlist/patterns/divisors.h"

enum link_kind { LINK_OR, LINK_AND, LINK_XOR };

struct link {
    uint32_t literal;
    enum link_kind kind;
};

/* links[0] joined with (links[1] joined with (... last)) */
struct proposal {
    struct link links[MOST_NEW_GATES];
    uint32_t num_links, last;
};

/* A constant, if one will do. */
bool propose_constant(const struct pattern_sweep *sweep, uint32_t node, struct proposal *proposal);

/* A divisor if one will do. Else it draws `tops` links at random, and looks for a divisor or one
 * more gate to go under them. Never gives the gate as it is. */
bool propose(struct pattern_sweep *sweep, const struct divisors *divisors, uint32_t node,
             uint32_t tops, struct proposal *proposal);
