/* A narrow circuit during a visit. It has at most 64 rows and 64 nodes, so a node's values are one
 * word and a set of nodes is another. Each cell reads only earlier nodes, and node 0 is constant.
 */
#pragma once
#include "kernels/cells/entries.h"
#ifdef __CUDACC__
#include "kernels/cuda/node_sets.h"
#else
#include "kernels/cpu/node_sets.h"
#endif

#define EACH_NODES(first, visit)                                                                   \
    NO_UNROLL for (uint32_t first = 0; (first) < (visit)->num_nodes; (first) += NODES_AT_ONCE)

struct narrow_nodes {
    uint64_t values[NARROW_NODES];
    uint64_t operands[NARROW_NODES]; /* as a set */
    struct narrow_cell cells[NARROW_NODES];
};

struct narrow_arena {
    struct narrow_nodes banks[2];    /* reordering copies the nodes from one to the other */
    uint64_t flipped[NARROW_NODES];  /* the values with the moving cell's inverted */
    uint64_t counted[NARROW_NODES];  /* by output, the rows on which it counts */
    uint64_t partners[NARROW_NODES]; /* the divisors' values, with no gaps */
    uint8_t outputs[NARROW_NODES];   /* literals */
    uint8_t places[NARROW_NODES];
};

struct narrow_visit {
    const struct narrow_rules *rules;
    struct narrow_arena *arena;
    struct narrow_nodes *nodes;
    uint32_t first_cell, num_nodes, num_outputs, cost;
    struct stream stream;

    uint32_t moving;
    uint64_t fanout;   /* the moving cell, and those that depend on it */
    uint64_t divisors; /* all other nodes but the constant */
    uint64_t doomed;   /* those of them that die with it */
};

/* The rows on which a node must be 0, and 1. */
struct need {
    uint64_t zeros, ones;
};

HOT_FN uint64_t only(uint32_t node)
{
    return (uint64_t)1 << node;
}

HOT_FN uint64_t nodes_below(uint32_t node)
{
    return only(node) - 1;
}

HOT_FN uint32_t draw_node(struct narrow_visit *visit, uint64_t set)
{
    return node_of_rank(set, draw_below(&visit->stream, count_rows(set)));
}

HOT_FN bool draw_odds(struct narrow_visit *visit, uint32_t in_256)
{
    return draw(&visit->stream) >> 24 < in_256;
}

HOT_FN uint64_t rows_of_two(uint32_t function, uint64_t a, uint64_t b)
{
    return choose_rows(b, choose_rows(a, spread64(function), spread64(function >> 1)),
                       choose_rows(a, spread64(function >> 2), spread64(function >> 3)));
}

HOT_FN uint64_t rows_of_cell(uint32_t wiring, const uint64_t *values)
{
    const uint64_t a = values[wired_node(wiring, 0)], b = values[wired_node(wiring, 1)];
    return choose_rows(values[wired_node(wiring, 2)], rows_of_two(wired_function(wiring), a, b),
                       rows_of_two(wired_function(wiring) >> 4, a, b));
}

HOT_FN uint64_t wired_set(uint32_t wiring)
{
    return (only(wired_node(wiring, 0)) | only(wired_node(wiring, 1)) |
            only(wired_node(wiring, 2))) &
           ~only(0);
}

/* The nodes whose word meets the need. Those past the last node are of no account. */
HOT_FN uint64_t nodes_meeting(const struct narrow_visit *visit, const uint64_t *words,
                              struct need need)
{
    uint64_t set = 0;
    EACH_NODES (first, visit) {
        const node_words own = words_from(words + first);
        set |= gather_votes(((own & need.zeros) | (~own & need.ones)) == 0) << first;
    }
    return set;
}

/* The new cells of a proposal lie past the last node. */
HOT_FN void put_node(const struct narrow_visit *visit, uint32_t node, struct narrow_cell cell)
{
    const uint64_t values = rows_of_cell(cell.wiring, visit->nodes->values);
    lanes_sync();
    if (is_leader()) {
        visit->nodes->cells[node] = cell;
        visit->nodes->operands[node] = wired_set(cell.wiring);
        visit->nodes->values[node] = values;
    }
    lanes_sync();
}

HOT_FN uint32_t cost_of_nodes(const struct narrow_visit *visit, uint64_t set)
{
    uint32_t cost = 0;
    NO_UNROLL
    for (; set; set &= set - 1)
        cost += narrow_cost(visit->nodes->cells[lowest_node(set)]);
    return cost;
}
