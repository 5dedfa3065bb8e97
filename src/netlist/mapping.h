/* Covers a netlist with few cones of at most so many leaves, as a LUT mapper does. Cones may
 * overlap. The method is that of priority cuts, ranked by area flow and then by exact area. */
#pragma once
#include "netlist/readers.h"

enum { MOST_CUT_LEAVES = 12 };

/* Nodes that lie on every path from an input to some gate, in rising order. */
struct cut {
    uint32_t count;
    uint32_t leaves[MOST_CUT_LEAVES];
};

bool unite_cuts(const struct cut *a, const struct cut *b, uint32_t most, struct cut *both);

struct mapping_rules {
    uint32_t most_leaves;
    uint32_t recoveries; /* rounds by exact area */
    uint32_t max_depth;  /* in cones; 0 for none. If that cannot be had, the least that is found */
};

/* By node: the cut of each gate at the top of a cone, and an empty one for any other. The caller
 * frees them. */
struct cut *map_to_cones(const struct circuit *netlist, struct mapping_rules rules);
