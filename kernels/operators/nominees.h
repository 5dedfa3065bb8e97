/* Counting a check's failing rows, and choosing the one to learn. */
#pragma once
#include "kernels/operators/blocks.h"

/* Keeps the failing rows of a full table's word that are nearest the origin; returns the distance.
 */
HOT_FN uint32_t keep_nearest(const struct job *job, uint32_t *rows, uint32_t w)
{
    uint32_t nearest = UINT32_MAX, of_word = 0, input = 5;
    NO_UNROLL /* or the kernel's reconvergence points double */
        for (uint32_t differing = w ^ job->origin / 32; differing; differing >>= 1) of_word +=
        job->distances[input++] & spread(differing);
    for (uint32_t left = *rows; left; left &= left - 1) {
        const uint32_t bit = lowest_bit(left);
        uint32_t distance = 0;
        for (input = 0; input < 5; input++)
            distance += job->distances[input] & spread((bit ^ job->origin) >> input);
        if (distance <= nearest)
            *rows = (distance == nearest ? *rows : 0) | 1u << bit;
        nearest = lesser(nearest, distance);
    }
    return of_word + nearest;
}

/* The same for the rows around which the outputs change least; returns how much. */
HOT_FN uint32_t keep_least_sensitive(const struct problem *problem, uint32_t *rows, uint32_t w)
{
    uint32_t sensitivity = 0;
    /* Unrolled, this doubles the kernel's reconvergence points. */
    NO_UNROLL
    for (uint32_t bit = SENSITIVITY_BITS; bit-- > 0;) {
        const uint32_t lower =
            *rows & ~in_device_memory(
                        problem->sensitivity)[bit * problem->blocks * problem->block_words + w];
        *rows = lower ? lower : *rows;
        sensitivity = 2 * sensitivity + !lower;
    }
    return sensitivity;
}

/* Whether the rows are taken from the origin outwards. */
HOT_FN bool is_ordered(const struct job *job)
{
    return job->curriculum == CURRICULUM_NEAREST || job->curriculum == CURRICULUM_LEAST_SENSITIVE;
}

/* The word's best failing row under a key that orders it among all: the curriculum, then chance. */
HOT_FN uint64_t nominate_row(const struct workspace *ws, uint32_t w, uint32_t table_word,
                             uint32_t salt)
{
    const struct problem *problem = ws->problem;
    uint32_t rows = ws->sets[w], rank = 0;
    if (ws->job->curriculum == CURRICULUM_LEAST_WRONG) {
        for (; rank < 2 && !(rows & ~ws->sets[(rank + 1) * problem->block_words + w]); rank++) {
        }
        if (rank < 2)
            rows &= ~ws->sets[(rank + 1) * problem->block_words + w];
    } else if (is_ordered(ws->job) && problem->listed) { /* a list is sorted by distance */
        rank = log2_fixed(table_word + 1) >> 7;
    } else if (is_ordered(ws->job)) {
        rank = ws->job->curriculum == CURRICULUM_LEAST_SENSITIVE
                   ? keep_least_sensitive(problem, &rows, table_word)
                   : keep_nearest(ws->job, &rows, table_word);
    }
    const uint32_t chance = scramble(table_word, salt), turn = chance % 32;
    const uint32_t bit = (lowest_bit(rows >> turn | rows << (32 - turn) % 32) + turn) % 32;
    return (uint64_t)(rank << 12 | chance >> 20) << 32 | (32 * table_word + bit);
}

/* The rows that have counted against a limit so far. */
struct excess {
    uint32_t rows;
    uint64_t weight;  /* of a number's rows only */
    uint64_t nominee; /* this lane's */
};

/* Adds the rows of the first set. */
HOT_FN void add_excess(const struct workspace *ws, uint32_t first_word, uint32_t salt,
                       struct excess *excess)
{
    const uint32_t words = ws->problem->block_words;
    lanes_sync();
    uint32_t here = 0;
    EACH_WORD (w, words)
        here += word_count(WORD(ws->sets + w));
    here = lanes_sum(here);
    excess->rows += here;
    EACH_LANE (w, here ? words : 0) {
        const uint64_t key = ws->sets[w] ? nominate_row(ws, w, first_word + w, salt) : UINT64_MAX;
        excess->nominee = key < excess->nominee ? key : excess->nominee;
    }
}

HOT_FN uint32_t nominated_row(const struct excess *excess)
{
    return excess->rows ? (uint32_t)lanes_min64(excess->nominee) : (uint32_t)NO_ROW;
}
