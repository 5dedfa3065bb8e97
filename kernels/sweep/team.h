/* The sweep is written once, for a team that works on one gate: a block on the GPU, and a thread on
 * the CPU. All members run the same control flow on the same values, and split only in these loops:
 *
 *   EACH_ITEM(i, n)         items shared out among the members;
 *   EACH_CELL(i, n, j, m)   the same for the cells of a matrix, where m is a small power of two;
 *   EACH_STRIP(s, n)        strips shared out among the warps;
 *   EACH_STRIP_AHEAD(s, n)  the same, with the loads of several under way at once;
 *   ACROSS(l)               inside those two, the words of a strip: a warp, or vector instructions;
 *   EACH_HIT(l, hits)       after that, the words for which hits[OWN(l)] is not 0.
 *
 * A member keeps a value for each of its words in an array of OWN_LANES. A write is seen by others
 * only after team_sync(). They combine values only with team_min() and its like, whose result does
 * not depend on the order, so the size of a team changes nothing. */
#pragma once
#ifdef __CUDACC__
#include "kernels/cuda/team.h"
#else
#include "kernels/cpu/team.h"
#endif

#define NOTHING UINT32_MAX

/* A bit for each of the member's words that has a hit. */
TEAM_FN uint32_t own_hits(const uint32_t *hits)
{
    uint32_t bits = 0;
    ACROSS (l)
        bits |= hits[OWN(l)] ? 1u << OWN((uint32_t)l) : 0;
    return bits;
}

#define EACH_HIT(l, hits)                                                                          \
    for (uint32_t l##_left = own_hits(hits), l;                                                    \
         l##_left && (l = (uint32_t)lane_of(lowest_one(l##_left)), true);                          \
         l##_left &= l##_left - 1)

/* Bit j of word i changes places with bit i of word j. */
TEAM_FN void transpose_bits(uint32_t *words)
{
    const uint32_t masks[] = {0x0000ffff, 0x00ff00ff, 0x0f0f0f0f, 0x33333333, 0x55555555};
    UNROLLED
    for (uint32_t round = 0; round < 5; round++) {
        const uint32_t gap = 16 >> round;
        UNROLLED
        for (uint32_t pair = 0; pair < 16; pair++) {
            const uint32_t low = pair + (pair & ~(gap - 1));
            const uint32_t change = (words[low] >> gap ^ words[low + gap]) & masks[round];
            words[low] ^= change << gap;
            words[low + gap] ^= change;
        }
    }
}

TEAM_FN uint32_t *column_of(const struct sweep *sweep, uint32_t *columns, uint32_t index)
{
    return columns + (size_t)index * sweep->column_step;
}

/* The strips of a column that one of several teams looks after. */
struct share {
    uint32_t first, count;
};

TEAM_FN struct share share_of(const struct sweep *sweep, uint32_t part, uint32_t parts)
{
    const uint32_t first = sweep->strips * part / parts;
    const struct share share = {first, sweep->strips * (part + 1) / parts - first};
    return share;
}
