#include "cells/cell_windows.h"

#include "core/memory.h"

#include <assert.h>
#include <stdlib.h>

static const uint32_t UNSEEN = UINT32_MAX, ON_PATH = UINT32_MAX - 1;

/* The network's nodes, and after them the cells of the results. A root of a window with a result
 * only passes its first operand on. */
struct patchwork {
    struct network patched;
    struct cell_window **root_of; /* by node */
    struct network built;
    uint32_t *moved, *path, length;
    bool met_loop;
};

static uint32_t placed_node(const struct cell_window *window, uint32_t first_new, uint32_t node)
{
    const uint32_t first = network_first_cell(&window->result);
    return node >= first ? first_new + node - first : node ? window->leaves[node - 1] : 0;
}

/* No cell can read the constant 1, so a root that has turned out to be that keeps its old cell. */
static void patch(struct patchwork *work, struct cell_window *window)
{
    const struct network *result = &window->result;
    const uint32_t first_new = network_nodes(&work->patched);
    for (uint32_t i = 0; i < result->num_cells; i++) {
        struct cell cell = result->cells[i];
        for (unsigned k = 0; k < cell.num_operands; k++)
            cell.operands[k] = placed_node(window, first_new, cell.operands[k]);
        network_add(&work->patched, cell);
    }
    for (uint32_t output = 0; output < result->num_outputs; output++) {
        const uint32_t root = window->roots[output];
        if (result->outputs[output] == 1)
            continue;
        work->patched.cells[root - network_first_cell(&work->patched)] = (struct cell){
            .operands = {placed_node(window, first_new, result->outputs[output] / 2)}};
        work->root_of[root] = window;
    }
}

/* The network had no loop, so this one goes through a root of some result. */
static void break_loop(struct patchwork *work, uint32_t start)
{
    struct cell_window *last = NULL;
    work->met_loop = true;
    for (uint32_t place = work->length; place-- > 0;) {
        last = work->root_of[work->path[place]] ? work->root_of[work->path[place]] : last;
        if (work->path[place] == start || (last && !last->result.outputs))
            break;
    }
    assert(last);
    network_free(&last->result);
}

static void build_cone(struct patchwork *work, uint32_t top)
{
    if (work->moved[top] == UNSEEN)
        work->path[work->length++] = top;
    while (work->length) {
        const uint32_t node = work->path[work->length - 1];
        struct cell cell = work->patched.cells[node - network_first_cell(&work->patched)];
        work->moved[node] = ON_PATH;
        unsigned k = 0;
        while (k < MAX_CELL_INPUTS && work->moved[cell.operands[k]] != UNSEEN)
            k++;
        if (k < MAX_CELL_INPUTS) {
            work->path[work->length++] = cell.operands[k];
            continue;
        }
        for (k = 0; k < MAX_CELL_INPUTS; k++) {
            if (work->moved[cell.operands[k]] == ON_PATH)
                break_loop(work, cell.operands[k]);
            cell.operands[k] = work->met_loop ? 0 : work->moved[cell.operands[k]];
        }
        work->moved[node] = work->root_of[node] ? *cell.operands : network_add(&work->built, cell);
        work->length--;
    }
}

/* Zeroed if there is a loop. */
static struct network try_stitching(const struct network *network,
                                    const struct cell_windows *windows)
{
    size_t room = network_nodes(network);
    for (uint32_t i = 0; i < windows->count; i++)
        room += windows->all[i].result.num_cells;
    struct patchwork work = {.patched = network_copy(network),
                             .root_of = (struct cell_window **)allocate(room, sizeof *work.root_of),
                             .built = network_new(network->num_inputs, network->num_outputs),
                             .moved = allocate(room, sizeof *work.moved),
                             .path = allocate(room, sizeof *work.path)};
    for (uint32_t i = 0; i < windows->count; i++)
        if (windows->all[i].result.outputs)
            patch(&work, windows->all + i);
    for (uint32_t node = 0; node < room; node++)
        work.moved[node] = node < network_first_cell(network) ? node : UNSEEN;
    for (uint32_t output = 0; output < network->num_outputs; output++) {
        const uint32_t literal = network->outputs[output];
        build_cone(&work, literal / 2);
        work.built.outputs[output] = 2 * work.moved[literal / 2] + (literal & 1);
    }
    if (work.met_loop)
        network_free(&work.built);
    network_free(&work.patched);
    free((void *)work.root_of);
    free(work.moved);
    free(work.path);
    return work.built;
}

struct network stitch_cells(const struct network *network, const struct cell_windows *windows)
{
    struct network stitched = {0};
    while (!stitched.outputs)
        stitched = try_stitching(network, windows);
    return stitched;
}
