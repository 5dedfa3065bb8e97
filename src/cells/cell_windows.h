/* Windows of a mapped circuit: sets of cells that have few inputs between them. */
#pragma once
#include "core/network.h"
#include "kernels/random.h"

struct cell_window {
    struct network network;
    uint32_t *leaves, *roots; /* the nodes that it reads, and those of its own that others do */
    struct network result;    /* proved equal; zeroed if there is none */
};

struct cell_windows {
    struct cell_window *all;
    uint32_t count;
};

/* No cell is in two of them. Each draws its limit on inputs between the two given. */
struct cell_windows cut_cell_windows(const struct network *network, uint32_t least_inputs,
                                     uint32_t most_inputs, struct stream stream);
void cell_windows_free(struct cell_windows *windows);

/* As netlist/stitching.h has it: results that together would close a loop are dropped. */
struct network stitch_cells(const struct network *network, const struct cell_windows *windows);
