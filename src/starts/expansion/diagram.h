/* A decision diagram of a full table that estimates the cost of its expansion.
 * Every path visits every level, so exchanging two neighbouring variables rebuilds one layer and
 * needs no reference counts. */
#pragma once
#include "starts/request.h"

/* How f is written with x, its cofactors f0 and f1, and their difference d = f0 ^ f1. */
enum split {
    SPLIT_SHANNON,        /* x ? f1 : f0 */
    SPLIT_POSITIVE_DAVIO, /* f0 ^ (x & d) */
    SPLIT_NEGATIVE_DAVIO, /* f1 ^ (~x & d) */
    NUM_SPLITS
};

/* Variable 0 is expanded last. */
struct plan {
    uint8_t input[MAX_FULL_INPUTS];
    uint8_t split[MAX_FULL_INPUTS];
};

struct layer {
    struct diagram_node *nodes; /* node 0 is the constant 0 */
    uint32_t size, capacity;
    uint32_t cost;
};

struct diagram {
    unsigned variables;
    struct node_costs costs;
    struct plan plan;
    struct layer layers[MAX_FULL_INPUTS + 1]; /* layer k has the functions of k variables */
    uint32_t nodes, cost;                     /* over all layers */
};

/* In the table's own order, with free values as 0. Gives up past `max_nodes` or the deadline. */
bool diagram_init(struct diagram *diagram, const struct table *table, struct node_costs costs,
                  uint32_t max_nodes, const struct deadline *deadline);
struct diagram diagram_copy(const struct diagram *diagram);
void diagram_free(struct diagram *diagram);

/* Exchanges `variable` with the next one up. Returns the work done, in nodes. */
uint32_t diagram_swap(struct diagram *diagram, unsigned variable);
/* Only variable 0 can change its split, because no layer lies under it. */
void diagram_set_lowest_split(struct diagram *diagram, enum split split);
