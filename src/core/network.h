/* A mapped circuit: a list of cells of up to six inputs, each reading only earlier nodes. Nodes are
 * numbered as in a circuit. Nothing is inverted for free, so cells read nodes and not literals. */
#pragma once
#include "core/circuit.h"
#include "core/technology.h"

struct cell {
    uint64_t function;                  /* as in struct cell_type */
    uint32_t operands[MAX_CELL_INPUTS]; /* in the order of the type's pins; 0 past the last */
    uint16_t num_operands;
    uint16_t type; /* in the technology; 0 for a LUT */
};

struct network {
    uint32_t num_inputs, num_outputs;
    uint32_t num_cells, capacity;
    struct cell *cells;
    uint32_t *outputs; /* literals, of which only the constant 1 is inverted */
};

static inline uint32_t network_first_cell(const struct network *network)
{
    return network->num_inputs + 1;
}

static inline uint32_t network_nodes(const struct network *network)
{
    return network_first_cell(network) + network->num_cells;
}

/* No cells, and every output 0. */
struct network network_new(uint32_t num_inputs, uint32_t num_outputs);
struct network network_copy(const struct network *network);
void network_free(struct network *network);
/* Appends a cell as given and returns its node. */
uint32_t network_add(struct network *network, struct cell cell);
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
