/* Tests a word of each of up to 64 nodes on a CPU core, four at a time. A set of nodes is a word
 * with a bit for each. kernels/cuda/node_sets.h has the same names. */
#pragma once
#include "kernels/cpu/lanes.h"

enum { NODES_AT_ONCE = 4 };

typedef uint64_t node_words __attribute__((vector_size(8 * NODES_AT_ONCE), aligned(8), may_alias));
typedef int64_t node_votes __attribute__((vector_size(8 * NODES_AT_ONCE)));

HOT_FN node_words words_from(const uint64_t *first)
{
    return *(const node_words *)first;
}

HOT_FN uint64_t gather_votes(node_votes votes)
{
#ifdef __AVX2__
    return (uint64_t)_mm256_movemask_pd((__m256d)votes);
#else
    return (uint64_t)((votes[0] & 1) | (votes[1] & 2) | (votes[2] & 4) | (votes[3] & 8));
#endif
}

HOT_FN uint32_t lowest_node(uint64_t set)
{
    return (uint32_t)__builtin_ctzll(set);
}

HOT_FN uint32_t highest_node(uint64_t set)
{
    return 63 - (uint32_t)__builtin_clzll(set);
}

/* The node that has so many of the set below it. */
HOT_FN uint32_t node_of_rank(uint64_t set, uint32_t rank)
{
#ifdef __BMI2__
    return lowest_node(_pdep_u64((uint64_t)1 << rank, set));
#else
    for (; rank; rank--)
        set &= set - 1;
    return lowest_node(set);
#endif
}

HOT_FN uint64_t lanes_or64(uint64_t value)
{
    return value;
}

/* The nodes of a set, shared out among the lanes. */
#define EACH_MEMBER(node, set)                                                                     \
    for (uint64_t node##_left = (set), node;                                                       \
         node##_left && (node = lowest_node(node##_left), true); node##_left &= node##_left - 1)
