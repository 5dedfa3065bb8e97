/* Puts the pieces' results into the netlist.
 *
 * Each result gives its roots the same functions of its leaves as before. So the values that the
 * nodes had still satisfy every gate, and a circuit with no loop has no other values: the netlist
 * keeps its function. Results that together would close a loop are dropped. */
#pragma once
#include "kernels/random.h"
#include "netlist/piece.h"

/* The new netlist, as sort_gates orders it. */
struct circuit stitch(const struct circuit *netlist, struct pieces *pieces, struct stream stream);
