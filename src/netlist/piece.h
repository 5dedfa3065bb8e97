/* A piece is a set of a netlist's gates, as a circuit of its own. Its inputs are its leaves: the
 * nodes outside that it reads. Its outputs are its roots: the gates that are read from outside.
 * Throughout this folder, a netlist has only AND and XOR gates, and none is dead. */
#pragma once
#include "netlist/readers.h"

#include <stddef.h>

struct piece {
    struct circuit circuit;
    uint32_t *leaves, *roots; /* nodes of the netlist */
    struct circuit result;    /* proved equal to `circuit`; zeroed if there is none */
};

/* No gate is in two of them. */
struct pieces {
    struct piece *all;
    uint32_t count, capacity;
};

static inline bool piece_has_result(const struct piece *piece)
{
    return piece->result.outputs != NULL;
}

/* Room for one more, to be filled in. Its roots must be in the block of its leaves. */
struct piece *next_piece(struct pieces *pieces);
/* Adds the piece that has the given nodes, which are gates in rising order. `marks` has a 0 for
 * each node of the netlist, before and after. */
void pieces_add(struct pieces *pieces, const struct circuit *netlist, const struct readers *readers,
                const uint32_t *nodes, uint32_t count, uint32_t *marks);
void pieces_free(struct pieces *pieces);
