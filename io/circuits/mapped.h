/* Finds a technology's cells in a netlist. A cell is all the logic between a named net and the
 * named nets below it, such as one .names or one assign. */
#pragma once
#include "core/technology.h"
#include "io/circuits/netlist.h"

/* `circuit` was made from the netlist. If the outputs depend only on the technology's cells, it
 * gets their network, and the gates that circuit_from_network makes. Otherwise nothing changes. */
void attach_network(struct circuit *circuit, const struct netlist *netlist,
                    const struct technology *technology);
