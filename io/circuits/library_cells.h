/* The logic of a library's cells, for the netlists that hold instances of them. */
#pragma once
#include "core/technology.h"
#include "io/circuits/netlist.h"

/* Fills an empty netlist. False unless the name is that of a usable cell or a constant. */
bool library_cell_build(struct netlist *netlist, const struct technology *library,
                        const char *name);
