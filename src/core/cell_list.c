#include "core/cell_list.h"

#include "core/memory.h"

#include <stdlib.h>

struct network network_new(uint32_t num_inputs, uint32_t num_outputs)
{
    return (struct network){num_inputs, num_outputs,
                            .outputs = allocate(num_outputs, sizeof(uint32_t))};
}

struct network network_copy(const struct network *network)
{
    struct network copy = *network;
    copy.capacity = copy.num_cells;
    copy.cells = duplicate(network->cells, copy.num_cells, sizeof *copy.cells);
    copy.outputs = duplicate(network->outputs, copy.num_outputs, sizeof *copy.outputs);
    return copy;
}

void network_free(struct network *network)
{
    free(network->cells);
    free(network->outputs);
    *network = (struct network){0};
}

uint32_t network_add(struct network *network, struct cell cell)
{
    if (network->num_cells == network->capacity) {
        network->capacity = 2 * network->capacity + 16;
        network->cells = reallocate(network->cells, network->capacity, sizeof cell);
    }
    network->cells[network->num_cells++] = cell;
    return network_nodes(network) - 1;
}
