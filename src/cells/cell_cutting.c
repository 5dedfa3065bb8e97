#include "cells/cell_windows.h"

#include "core/memory.h"
#include "netlist/readers.h"

#include <stdlib.h>

enum {
    MOST_CELLS = 48,
    LEAST_CELLS = 2,
    MOST_MEMBERS = MOST_CELLS * (MAX_CELL_INPUTS + 1),
    READERS_SEEN = 8
};

enum role { ROLE_NONE, ROLE_LEAF, ROLE_CELL };

struct grower {
    const struct network *network;
    struct readers readers;
    struct stream stream;
    bool *is_taken;  /* by node; inputs are */
    uint32_t *roles; /* by node */
    uint32_t members[MOST_MEMBERS], cells[MOST_CELLS];
    uint32_t num_members, num_cells, num_leaves;
};

static const struct cell *node_cell(const struct network *network, uint32_t node)
{
    return network->cells + (node - network_first_cell(network));
}

static struct readers cell_readers(const struct network *network)
{
    const uint32_t nodes = network_nodes(network);
    const struct readers readers = {
        allocate(nodes + 2, sizeof(uint32_t)),
        allocate((size_t)network->num_cells * MAX_CELL_INPUTS, sizeof(uint32_t)),
        allocate(nodes, sizeof(bool))};
    for (uint32_t i = 0; i < network->num_cells; i++)
        for (unsigned k = 0; k < network->cells[i].num_operands; k++)
            readers.starts[network->cells[i].operands[k] + 2]++;
    for (uint32_t node = 2; node < nodes + 2; node++)
        readers.starts[node] += readers.starts[node - 1];
    for (uint32_t i = 0; i < network->num_cells; i++)
        for (unsigned k = 0; k < network->cells[i].num_operands; k++)
            readers.nodes[readers.starts[network->cells[i].operands[k] + 1]++] =
                network_first_cell(network) + i;
    for (uint32_t output = 0; output < network->num_outputs; output++)
        readers.is_output[network->outputs[output] / 2] = true;
    return readers;
}

static void take(struct grower *grower, uint32_t node)
{
    const struct cell *cell = node_cell(grower->network, node);
    if (grower->roles[node] == ROLE_LEAF)
        grower->num_leaves--;
    else
        grower->members[grower->num_members++] = node;
    grower->roles[node] = ROLE_CELL;
    grower->is_taken[node] = true;
    grower->cells[grower->num_cells++] = node;
    for (const uint32_t *operand = cell->operands; operand < cell->operands + cell->num_operands;
         operand++)
        if (*operand && !grower->roles[*operand]) {
            grower->roles[grower->members[grower->num_members++] = *operand] = ROLE_LEAF;
            grower->num_leaves++;
        }
}

/* Keeps in `best` the leaves that the window would have, a lot, and the node. */
static void consider(struct grower *grower, uint32_t node, uint64_t *best)
{
    if (grower->is_taken[node])
        return;
    const struct cell *cell = node_cell(grower->network, node);
    uint64_t leaves = grower->num_leaves - (grower->roles[node] == ROLE_LEAF);
    for (unsigned k = 0; k < cell->num_operands; k++)
        leaves += cell->operands[k] && !grower->roles[cell->operands[k]];
    const uint64_t key = leaves << 48 | (uint64_t)(draw(&grower->stream) >> 16) << 32 | node;
    *best = key < *best ? key : *best;
}

static bool grow_a_step(struct grower *grower, uint32_t most_inputs)
{
    uint64_t best = UINT64_MAX;
    for (const uint32_t *member = grower->members; member < grower->members + grower->num_members;
         member++) {
        const uint32_t seen = lesser(count_readers(&grower->readers, *member), READERS_SEEN);
        const uint32_t *readers = some_readers(&grower->readers, *member, seen, &grower->stream);
        consider(grower, *member, &best);
        for (uint32_t i = 0; i < seen; i++)
            consider(grower, readers[i], &best);
    }
    if (best >> 48 > most_inputs)
        return false;
    take(grower, (uint32_t)best);
    return true;
}

static int compare_nodes(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static bool is_root(const struct grower *grower, uint32_t node)
{
    const struct readers *readers = &grower->readers;
    bool read_outside = readers->is_output[node];
    for (uint32_t i = readers->starts[node]; !read_outside && i < readers->starts[node + 1]; i++)
        read_outside = grower->roles[readers->nodes[i]] != ROLE_CELL;
    return read_outside;
}

/* Leaves each member's node in the window as its role. */
static struct cell_window extract(struct grower *grower)
{
    struct cell_window window = {.leaves = allocate(grower->num_leaves, sizeof(uint32_t)),
                                 .roots = allocate(grower->num_cells, sizeof(uint32_t))};
    uint32_t leaves = 0, roots = 0, *const moved = grower->roles;
    qsort(grower->cells, grower->num_cells, sizeof *grower->cells, compare_nodes);
    for (uint32_t i = 0; i < grower->num_cells; i++)
        if (is_root(grower, grower->cells[i]))
            window.roots[roots++] = grower->cells[i];
    for (uint32_t i = 0; i < grower->num_members; i++)
        if (grower->roles[grower->members[i]] == ROLE_LEAF)
            window.leaves[leaves++] = grower->members[i];
    for (uint32_t leaf = 0; leaf < leaves; leaf++)
        moved[window.leaves[leaf]] = leaf + 1;
    window.network = network_new(leaves, roots);
    for (uint32_t i = 0; i < grower->num_cells; i++) {
        struct cell cell = *node_cell(grower->network, grower->cells[i]);
        for (unsigned k = 0; k < cell.num_operands; k++)
            cell.operands[k] = moved[cell.operands[k]];
        moved[grower->cells[i]] = network_add(&window.network, cell);
    }
    for (uint32_t root = 0; root < roots; root++)
        window.network.outputs[root] = 2 * moved[window.roots[root]];
    return window;
}

struct cell_windows cut_cell_windows(const struct network *network, uint32_t least_inputs,
                                     uint32_t most_inputs, struct stream stream)
{
    const uint32_t first = network_first_cell(network), nodes = network_nodes(network);
    struct grower grower = {.network = network,
                            .readers = cell_readers(network),
                            .stream = stream,
                            .is_taken = allocate(nodes, sizeof(bool)),
                            .roles = allocate(nodes, sizeof(uint32_t))};
    struct cell_windows windows = {allocate(network->num_cells / LEAST_CELLS, sizeof *windows.all),
                                   0};
    for (uint32_t node = 0; node < first; node++)
        grower.is_taken[node] = true;
    for (uint32_t i = 0; i < network->num_cells; i++) {
        const uint32_t seed = first + draw_below(&grower.stream, network->num_cells);
        const uint32_t limit =
            most_inputs - draw_below(&grower.stream, most_inputs - least_inputs + 1);
        if (grower.is_taken[seed])
            continue;
        grower.num_members = grower.num_cells = grower.num_leaves = 0;
        take(&grower, seed);
        while (grower.num_cells < MOST_CELLS && grow_a_step(&grower, limit))
            continue;
        if (grower.num_cells >= LEAST_CELLS)
            windows.all[windows.count++] = extract(&grower);
        for (uint32_t member = 0; member < grower.num_members; member++)
            grower.roles[grower.members[member]] = ROLE_NONE;
    }
    readers_free(&grower.readers);
    free(grower.is_taken);
    free(grower.roles);
    return windows;
}

void cell_windows_free(struct cell_windows *windows)
{
    for (struct cell_window *window = windows->all; window < windows->all + windows->count;
         window++) {
        network_free(&window->network);
        network_free(&window->result);
        free(window->leaves);
        free(window->roots);
    }
    free(windows->all);
}
