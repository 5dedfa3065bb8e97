/* The sweep's primitives on a GPU: a team is a block. kernels/sweep/team.h explains the names. */
#pragma once
#include "kernels/sweep/sweep.h"

#define TEAM_FN static __device__ __forceinline__
#define UNROLLED _Pragma("unroll")

enum { OWN_LANES = 1, TEAM_WARPS = 16, TEAM_THREADS = TEAM_WARPS * STRIP_WORDS };

#define EACH_ITEM(i, count)                                                                        \
    _Pragma("unroll 1") for (uint32_t i = threadIdx.x; i < (count); i += TEAM_THREADS)
#define EACH_CELL(i, count, j, width)                                                              \
    _Pragma("unroll 4") for (uint32_t i = threadIdx.x / (width), j = threadIdx.x % (width);        \
                             i < (count); i += TEAM_THREADS / (width))
#define EACH_STRIP(s, count)                                                                       \
    _Pragma("unroll 1") for (uint32_t s = threadIdx.x / STRIP_WORDS; s < (count); s += TEAM_WARPS)
#define EACH_STRIP_AHEAD(s, count)                                                                 \
    _Pragma("unroll 4") for (uint32_t s = threadIdx.x / STRIP_WORDS; s < (count); s += TEAM_WARPS)
#define ACROSS(l) for (uint32_t l = threadIdx.x % STRIP_WORDS, l##_due = 1; l##_due; l##_due = 0)
#define OWN(l) ((l)*0)

TEAM_FN void team_sync(void)
{
    __syncthreads();
}

TEAM_FN bool is_first_member(void)
{
    return threadIdx.x == 0;
}

TEAM_FN bool is_last_member(void)
{
    return threadIdx.x == TEAM_THREADS - 1;
}

TEAM_FN uint32_t lane_of(uint32_t)
{
    return threadIdx.x % STRIP_WORDS;
}

TEAM_FN void fetch_ahead(const uint32_t *)
{
}

TEAM_FN uint32_t count_ones(uint32_t word)
{
    return (uint32_t)__popc(word);
}

TEAM_FN uint32_t lowest_one(uint32_t word)
{
    return (uint32_t)__ffs((int)word) - 1;
}

TEAM_FN void team_min(uint32_t *target, uint32_t value)
{
    atomicMin(target, value);
}

TEAM_FN void team_max(uint32_t *target, uint32_t value)
{
    atomicMax(target, value);
}

TEAM_FN void team_or(uint32_t *target, uint32_t bits)
{
    if (bits)
        atomicOr(target, bits);
}

/* All loads come before the first store, which might otherwise hold up the next load. */
TEAM_FN void or_strips(uint32_t *to, const uint32_t *from, uint32_t strips)
{
    enum { AT_ONCE = 4 };
    for (uint32_t first = 0; first < strips; first += AT_ONCE) {
        const uint32_t at = first * STRIP_WORDS + lane_of(0);
        uint32_t words[AT_ONCE];
        UNROLLED
        for (uint32_t i = 0; i < AT_ONCE; i++)
            words[i] = first + i < strips ? from[at + i * STRIP_WORDS] : 0;
        UNROLLED
        for (uint32_t i = 0; i < AT_ONCE; i++)
            team_or(to + at + i * STRIP_WORDS, words[i]);
    }
}

TEAM_FN void team_clear(uint32_t *target, uint32_t bits)
{
    atomicAnd(target, ~bits);
}

TEAM_FN uint32_t team_add(uint32_t *target, uint32_t amount)
{
    return atomicAdd(target, amount) + amount;
}
