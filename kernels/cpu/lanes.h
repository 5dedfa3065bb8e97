/* The operators' primitives on a CPU core: one lane, whose word is a whole vector of 256 rows. */
#pragma once
#include "core/deadline.h"
#include "kernels/walker.h"

#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#define LANE_FN static inline
#define HOT_FN static inline __attribute__((always_inline))
#define NO_UNROLL
#define TENSOR_COUNTS 0

enum { LANES = 1, COLUMN_PADDING = 0, GROUPS_AT_ONCE = 1 };

typedef uint32_t word __attribute__((vector_size(4 * GROUP_WORDS), aligned(4), may_alias));
typedef word group;
typedef uint64_t wide_group __attribute__((vector_size(4 * GROUP_WORDS)));

#define EACH_LANE(i, count) for (uint32_t i = 0; i < (count); i++)
#define EACH_CHUNK(i, from, count) for (uint32_t i = (from); i < (count); i++)
#define EACH_WORD(w, count) for (uint32_t w = 0; w < (count); w += GROUP_WORDS)
#define WORD(pointer) (*(word *)(pointer))

#define in_device_memory(pointer) (pointer)

typedef const struct deadline *stop_signal;

HOT_FN bool is_stopped(stop_signal stop)
{
    return deadline_passed(stop);
}

HOT_FN uint32_t lane(void)
{
    return 0;
}

HOT_FN void lanes_sync(void)
{
}

HOT_FN uint32_t lanes_ballot(bool vote)
{
    return vote;
}

HOT_FN uint32_t lanes_pick(uint32_t value, uint32_t from_lane)
{
    (void)from_lane;
    return value;
}

HOT_FN uint32_t lanes_sum(uint32_t value)
{
    return value;
}

HOT_FN uint32_t lanes_min(uint32_t value)
{
    return value;
}

HOT_FN uint32_t lanes_sum_before(uint32_t value)
{
    (void)value;
    return 0;
}

HOT_FN uint32_t count_bits(uint32_t bits)
{
    return (uint32_t)__builtin_popcount(bits);
}

HOT_FN uint32_t lowest_bit(uint32_t bits)
{
    return (uint32_t)__builtin_ctz(bits);
}

/* These store whether or not the item is kept, which saves a branch that cannot be predicted. */
HOT_FN uint32_t append16(uint16_t *list, uint32_t count, bool keep, uint32_t item)
{
    list[count] = (uint16_t)item;
    return count + keep;
}

HOT_FN uint32_t append32(uint32_t *list, uint32_t count, bool keep, uint32_t item)
{
    list[count] = item;
    return count + keep;
}

HOT_FN void shared_max(uint32_t *target, uint32_t value)
{
    *target = greater(*target, value);
}

HOT_FN void shared_or(uint32_t *target, uint32_t bits)
{
    *target |= bits;
}

HOT_FN void clear_words(uint32_t *words, uint32_t count)
{
    memset(words, 0, count * sizeof *words);
}

HOT_FN group group_at(const uint32_t *words)
{
    return WORD(words);
}

HOT_FN bool groups_meet(group a, group b)
{
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
#else
    const wide_group both = (wide_group)(a & b);
    return (both[0] | both[1] | both[2] | both[3]) != 0;
#endif
}

/* Bit 0: the value is 0 on some of the rows. Bit 1: it is 1 on some. */
HOT_FN uint32_t group_values_on(group value, group rows)
{
#ifdef __AVX2__
    return 3 - (uint32_t)_mm256_testc_si256((__m256i)value, (__m256i)rows) -
           2 * (uint32_t)_mm256_testz_si256((__m256i)value, (__m256i)rows);
#else
    return groups_meet(~value, rows) | (uint32_t)groups_meet(value, rows) << 1;
#endif
}

HOT_FN uint32_t group_count(group rows)
{
    const wide_group wide = (wide_group)rows;
    return (uint32_t)(__builtin_popcountll(wide[0]) + __builtin_popcountll(wide[1]) +
                      __builtin_popcountll(wide[2]) + __builtin_popcountll(wide[3]));
}

/* The XOR of the group's words. */
HOT_FN uint32_t group_fold(group rows)
{
    const wide_group wide = (wide_group)rows;
    const uint64_t folded = (wide[0] ^ wide[2]) ^ (wide[1] ^ wide[3]);
    return (uint32_t)(folded ^ folded >> 32);
}

HOT_FN bool word_any(word rows)
{
    return groups_meet(rows, rows);
}

HOT_FN uint32_t word_count(word rows)
{
    return group_count(rows);
}

/* Sets marks[slot] to `bit` if the gate is the root or reads a node with that bit, else to 0. */
HOT_FN bool mark_if_reached(uint8_t *marks, bool active, uint32_t slot, uint32_t gate, bool is_root,
                            uint32_t bit)
{
    (void)active;
    const uint32_t mark =
        (marks[gate_a(gate) / 2] | marks[gate_b(gate) / 2] | spread(is_root)) & bit;
    marks[slot] = (uint8_t)mark;
    return mark;
}

/* Computes the listed gates in order. The gate in slot `flipped` gets its complement. */
HOT_FN void simulate_gates(uint32_t *values, uint32_t stride, uint32_t words, const uint32_t *gates,
                           const uint16_t *list, uint32_t count, uint32_t flipped,
                           uint32_t *staging)
{
    (void)staging;
    static const uint32_t masks[2] = {0, UINT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = list[i], gate = gates[slot];
        const uint32_t *a = values + (size_t)(gate_a(gate) / 2) * stride;
        const uint32_t *b = values + (size_t)(gate_b(gate) / 2) * stride;
        uint32_t *result = values + (size_t)slot * stride;
        const word zero = {0};
        const word invert_a = zero + masks[gate & 1], invert_b = zero + masks[gate >> 16 & 1];
        const word is_xor = zero + masks[gate_is_xor(gate)], flip = zero + masks[slot == flipped];
        uint32_t w = 0;
        do {
            const word x = WORD(a + w) ^ invert_a, y = WORD(b + w) ^ invert_b;
            WORD(result + w) = ((x & (y ^ is_xor)) | (~x & y & is_xor)) ^ flip;
            w += GROUP_WORDS;
        } while (w < words);
    }
}
