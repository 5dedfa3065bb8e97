/* Tests a word of each of up to 64 nodes on a GPU, where a lane has a node.
 * kernels/cpu/node_sets.h has the same names. */
#pragma once
#include "kernels/cuda/lanes.h"

enum { NODES_AT_ONCE = LANES };

typedef uint64_t node_words;
typedef bool node_votes;

HOT_FN node_words words_from(const uint64_t *first)
{
    return first[lane()];
}

HOT_FN uint64_t gather_votes(node_votes votes)
{
    return lanes_ballot(votes);
}

HOT_FN uint32_t lowest_node(uint64_t set)
{
    return (uint32_t)__ffsll((long long)set) - 1;
}

HOT_FN uint32_t highest_node(uint64_t set)
{
    return 63 - (uint32_t)__clzll((long long)set);
}

HOT_FN uint32_t node_of_rank(uint64_t set, uint32_t rank)
{
    const uint32_t below = count_bits((uint32_t)set);
    const bool is_high = rank >= below;
    const uint32_t up_to_lane = (uint32_t)(is_high ? set >> 32 : set) << (LANES - 1 - lane());
    return (is_high ? LANES : 0) +
           count_bits(lanes_ballot(count_bits(up_to_lane) + (is_high ? below : 0) <= rank));
}

HOT_FN uint32_t lanes_or(uint32_t value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_or_sync(ALL_LANES, value);
#else
    for (int distance = LANES / 2; distance; distance /= 2)
        value |= __shfl_xor_sync(ALL_LANES, value, distance);
    return lanes_pick(value, 0);
#endif
}

HOT_FN uint64_t lanes_or64(uint64_t value)
{
    return (uint64_t)lanes_or((uint32_t)(value >> 32)) << 32 | lanes_or((uint32_t)value);
}

#define EACH_MEMBER(node, set)                                                                     \
    NO_UNROLL for (uint64_t node##_left = (set), node##_first = 0; node##_left;                    \
                   node##_left >>= LANES,                                                          \
                   node##_first += LANES) if (const uint32_t node =                                \
                                                  (uint32_t)node##_first + lane();                 \
                                              (uint32_t)node##_left >> lane() & 1)
