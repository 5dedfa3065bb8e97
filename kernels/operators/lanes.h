/* The operators are written once, for a team of lanes that works on one circuit: a warp on the GPU
 * and a single lane on the CPU. All lanes run the same control flow on the same values, and split
 * only in these loops:
 *
 *   EACH_LANE(i, n)         items shared out among the lanes;
 *   EACH_CHUNK(i, from, n)  the same, but every lane enters each round, so that they can vote;
 *                           a lane has an item only if i < n;
 *   EACH_WORD(w, n)         the words of a column, read and written as WORD(column + w).
 *
 * A `group` is 256 rows held by one lane. Votes and appends follow the items' order, so results do
 * not depend on the number of lanes. A write is seen by other lanes only after lanes_sync(). */
#pragma once
#ifdef __CUDACC__
#include "kernels/cuda/lanes.h"
#else
#include "kernels/cpu/lanes.h"
#endif

HOT_FN bool is_leader(void)
{
    return lane() == 0;
}

HOT_FN bool lanes_any(bool vote)
{
    return lanes_ballot(vote) != 0;
}

HOT_FN uint32_t lanes_count(bool vote)
{
    return LANES == 1 ? vote : count_bits(lanes_ballot(vote));
}

/* The value of the first lane in a ballot that is not empty. */
HOT_FN uint32_t lanes_first(uint32_t value, uint32_t ballot)
{
    return lanes_pick(value, lowest_bit(ballot));
}

/* Tells the compiler that all lanes hold this value. One branch on a value that it is unsure of
 * makes it guard every later vote against divergence, and so does a 64-bit division. */
HOT_FN uint32_t lanes_agree(uint32_t value)
{
    return lanes_pick(value, 0);
}

HOT_FN uint32_t lanes_max(uint32_t value)
{
    return ~lanes_min(~value);
}

HOT_FN uint64_t lanes_min64(uint64_t value)
{
    const uint32_t high = lanes_min((uint32_t)(value >> 32));
    return (uint64_t)high << 32 | lanes_min(value >> 32 == high ? (uint32_t)value : UINT32_MAX);
}

/* For values under 2^58. */
HOT_FN uint64_t lanes_sum64(uint64_t value)
{
    const uint32_t part = (1u << 24) - 1;
    return lanes_sum((uint32_t)value & part) +
           ((uint64_t)lanes_sum((uint32_t)(value >> 24) & part) << 24) +
           ((uint64_t)lanes_sum((uint32_t)(value >> 48)) << 48);
}

HOT_FN uint128 lanes_sum128(uint128 value)
{
    const uint64_t part = ((uint64_t)1 << 48) - 1;
    return lanes_sum64((uint64_t)value & part) +
           ((uint128)lanes_sum64((uint64_t)(value >> 48) & part) << 48) +
           ((uint128)lanes_sum64((uint64_t)(value >> 96)) << 96);
}

/* One value that all lanes agree on. */
#define SOLO_STORE(target, value)                                                                  \
    do {                                                                                           \
        lanes_sync();                                                                              \
        if (is_leader())                                                                           \
            (target) = (value);                                                                    \
        lanes_sync();                                                                              \
    } while (0)
