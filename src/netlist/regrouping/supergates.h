/* A supergate is a tree of ANDs, or of XORs, whose inner gates have no other reader. It is one
 * gate of many operands, and any other tree over them has as many gates. */
#pragma once
#include "kernels/random.h"
#include "netlist/readers.h"

enum { MOST_SUPERGATE_OPERANDS = 512 };

struct supergates {
    const struct circuit *netlist;
    uint32_t *references; /* by node */
    uint32_t *joiners;    /* by node: the readers whose supergates could take it in */
    bool *is_inner;       /* by node; every other gate is the top of a supergate */
};

struct supergates supergates_of(const struct circuit *netlist);
void supergates_free(struct supergates *supergates);

/* Gives each reader of a shared gate a copy of its own, for so many 256ths of the gates where that
 * only widens supergates. That adds at most two gates for each of the netlist's. */
void dissolve_shared_gates(const struct supergates *supergates, uint32_t share,
                           struct stream *stream);

/* Whether the supergate under this gate has more than two operands. */
static inline bool is_wide(const struct supergates *supergates, struct gate top)
{
    return supergates->is_inner[top.a / 2] || supergates->is_inner[top.b / 2];
}

/* Lists the literals that the supergate joins, and returns how many. */
uint32_t supergate_operands(const struct supergates *supergates, uint32_t top, uint32_t *literals);
