/* Topological order without recursion, since a netlist may be millions of gates deep. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define NO_NODE UINT32_MAX

struct graph {
    uint32_t num_nodes;
    const void *context;
    /* The k-th node that `node` depends on; NO_NODE past the last. */
    uint32_t (*child)(const void *context, uint32_t node, uint32_t k);
};

/* Fills `order`, which has room for every node, so that children come before their parents.
 * If there is a loop, returns false and leaves the loop's nodes there, `*length` of them. */
bool order_children_first(const struct graph *graph, uint32_t *order, uint32_t *length);
