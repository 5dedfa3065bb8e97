/* The sweep's primitives on a CPU: a team is one thread, whose lanes are those of its vectors.
 * kernels/sweep/team.h explains the names. */
#pragma once
#include "kernels/sweep/sweep.h"

#define TEAM_FN static inline __attribute__((always_inline))
/* Sanitized and unrolled, the sweep takes a minute to compile. */
#ifdef __SANITIZE_ADDRESS__
#define UNROLLED
#define INDEPENDENT
#elif defined(__clang__)
#define UNROLLED _Pragma("unroll")
#define INDEPENDENT
#else
#define UNROLLED _Pragma("GCC unroll 32")
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#endif

enum { OWN_LANES = STRIP_WORDS };

#define EACH_ITEM(i, count) for (uint32_t i = 0; i < (count); i++)
#define EACH_CELL(i, count, j, width)                                                              \
    for (size_t i = 0; i < (count); i++)                                                           \
    UNROLLED for (size_t j = 0; j < (width); j++)
#define EACH_STRIP(s, count) EACH_ITEM (s, count)
#define EACH_STRIP_AHEAD(s, count) EACH_ITEM (s, count)
#define ACROSS(l) INDEPENDENT for (size_t l = 0; l < STRIP_WORDS; l++)
#define OWN(l) (l)

TEAM_FN void team_sync(void)
{
}

TEAM_FN bool is_first_member(void)
{
    return true;
}

TEAM_FN bool is_last_member(void)
{
    return true;
}

TEAM_FN size_t lane_of(uint32_t own)
{
    return own;
}

TEAM_FN void fetch_ahead(const uint32_t *strip)
{
    __builtin_prefetch(strip);
    __builtin_prefetch(strip + STRIP_WORDS / 2);
}

TEAM_FN uint32_t count_ones(uint32_t word)
{
    return (uint32_t)__builtin_popcount(word);
}

TEAM_FN uint32_t lowest_one(uint32_t word)
{
    return (uint32_t)__builtin_ctz(word);
}

TEAM_FN void team_min(uint32_t *target, uint32_t value)
{
    *target = lesser(*target, value);
}

TEAM_FN void team_max(uint32_t *target, uint32_t value)
{
    *target = greater(*target, value);
}

TEAM_FN void team_or(uint32_t *target, uint32_t bits)
{
    *target |= bits;
}

TEAM_FN void or_strips(uint32_t *to, const uint32_t *from, size_t strips)
{
    INDEPENDENT
    for (size_t word = 0; word < strips * STRIP_WORDS; word++)
        to[word] |= from[word];
}

TEAM_FN void team_clear(uint32_t *target, uint32_t bits)
{
    *target &= ~bits;
}

TEAM_FN uint32_t team_add(uint32_t *target, uint32_t amount)
{
    return *target += amount;
}
