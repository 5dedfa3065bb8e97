/* The memory of a mapped circuit, which a circuit may own. network.h says what it means. */
#pragma once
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
