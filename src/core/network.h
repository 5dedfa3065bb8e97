/* A mapped circuit: a list of cells of up to six inputs, each reading only earlier nodes. Nodes are
 * numbered as in a circuit. Nothing is inverted for free, so cells read nodes and not literals. */
#pragma once
#include "core/cell_list.h"
#include "core/circuit.h"

/* Drops the cells that no output depends on, and keeps the order of the rest. */
void network_sweep(struct network *network);

/* Run this on every network that is loaded or received. With a technology, each cell must also be
 * one of its own. */
bool network_validate(const struct network *network, const struct technology *technology,
                      struct error *err);

struct network_size {
    uint64_t cost, delay; /* in thousandths */
    unsigned depth;       /* cells on the longest path */
};

/* The network is valid in the technology. */
struct network_size network_measure(const struct network *network,
                                    const struct technology *technology);

/* The same function in AND and XOR gates, with no names. It has a copy of the network attached. */
struct circuit circuit_from_network(const struct network *network);
/* Only the gates. */
struct circuit network_gates(const struct network *network);

/* Cell for cell and output for output. Either may be NULL. */
bool network_equal(const struct network *a, const struct network *b);
/* Gives the circuit a network of its own function, which it then owns. */
void circuit_attach_network(struct circuit *circuit, struct network network);
void circuit_drop_network(struct circuit *circuit);
