/* The cones of a cover, each as a piece with one root. These pieces may overlap. */
#pragma once
#include "netlist/mapping.h"
#include "netlist/piece.h"

/* Those that have at least so many leaves, which is 1 or more, in the order of their roots. */
struct pieces cut_cones(const struct circuit *netlist, struct mapping_rules rules,
                        uint32_t least_leaves);
