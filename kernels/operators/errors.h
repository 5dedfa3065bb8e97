/* A number's error on 32 rows to a word: how large it is, how large it may be, and its sums. */
#pragma once
#include "kernels/operators/simulate.h"

/* A word of rows in a table or a sample, from their first output's columns on. */
struct number_rows {
    const uint32_t *first;
    uint32_t stride; /* from column to column */
};

HOT_FN word number_word(struct number_rows rows, uint32_t column)
{
    return WORD(rows.first + (size_t)column * rows.stride);
}

HOT_FN word choose(word mask, word ones, word zeros)
{
    return zeros ^ ((ones ^ zeros) & mask);
}

/* A row may be off by the least of the tolerance, its value halved so many times, and its ceiling.
 */
struct leeway {
    uint32_t tolerance;
    uint32_t halvings; /* 0 sets no limit, and nor does a value of 0 */
};

/* The rows on which the second and the third of those are the least so far. */
struct tightest {
    word negative, by_value, by_ceiling;
};

/* A negative value comes out 1 too small. */
HOT_FN word magnitude_bit(const struct workspace *ws, struct number_rows rows, word negative,
                          uint32_t bit)
{
    const word none = {0};
    if (bit >= ws->problem->sign_output)
        return none;
    return number_word(rows, 2 * bit) ^ negative;
}

HOT_FN word ceiling_bit(const struct workspace *ws, struct number_rows rows, uint32_t bit)
{
    const word none = {0};
    const uint32_t column = 1 + bit + ws->job->ceiling_shift;
    if (column >= ws->problem->ceiling_columns)
        return none;
    return number_word(rows, 2 * ws->num_outputs + column);
}

HOT_FN word leeway_bit(const struct workspace *ws, struct number_rows rows, struct leeway leeway,
                       const struct tightest *tightest, uint32_t bit)
{
    const word none = {0};
    word bits = none + spread(bit < 32 ? leeway.tolerance >> bit : 0);
    if (leeway.halvings)
        bits = choose(tightest->by_value,
                      magnitude_bit(ws, rows, tightest->negative, bit + leeway.halvings), bits);
    if (ws->problem->ceiling_columns)
        bits = choose(tightest->by_ceiling, ceiling_bit(ws, rows, bit), bits);
    return bits;
}

HOT_FN struct tightest find_tightest(const struct workspace *ws, struct number_rows rows,
                                     struct leeway leeway)
{
    const uint32_t outputs = ws->num_outputs, sign = ws->problem->sign_output;
    const word none = {0};
    struct tightest tightest = {none, none, none};
    if (leeway.halvings) {
        if (sign < outputs)
            tightest.negative = ~number_word(rows, 2 * sign);
        word less = none, nonzero = tightest.negative;
        NO_UNROLL
        for (uint32_t bit = 0; bit < outputs; bit++) {
            nonzero |= magnitude_bit(ws, rows, tightest.negative, bit);
            less =
                still_less(less, magnitude_bit(ws, rows, tightest.negative, bit + leeway.halvings),
                           none + spread(leeway.tolerance >> bit));
        }
        tightest.by_value = less & nonzero;
    }
    if (ws->problem->ceiling_columns) {
        word less = none;
        NO_UNROLL
        for (uint32_t bit = 0; bit < greater(outputs, ws->problem->ceiling_columns); bit++)
            less = still_less(less, ceiling_bit(ws, rows, bit),
                              leeway_bit(ws, rows, leeway, &tightest, bit));
        tightest.by_ceiling = less & number_word(rows, 2 * outputs);
    }
    return tightest;
}

/* In place of the sample's bounds. */
HOT_FN uint32_t *error_column(const struct workspace *ws, uint32_t bit)
{
    const uint32_t offset = bit * ws->problem->block_words;
    return ws->bounds + offset;
}

/* Writes the absolute errors of word `w` of a simulated block, and returns the bits they need. */
HOT_FN uint32_t write_errors(const struct workspace *ws, struct number_rows rows, uint32_t w)
{
    const uint32_t outputs = ws->num_outputs;
    const word none = {0}, specified = ~(number_word(rows, 0) ^ number_word(rows, 1));
    word borrow = none, lower_ones = none;
    for (uint32_t bit = 0; bit < outputs; bit++) {
        const word x = literal_word(ws, ws->outputs[bit], w), y = number_word(rows, 2 * bit);
        WORD(error_column(ws, bit) + w) = (x ^ y ^ borrow) & specified;
        borrow = still_less(borrow, x, y);
    }
    /* Negating a number inverts the bits above its lowest 1. */
    uint32_t bits = 0;
    for (uint32_t bit = 0; bit < outputs; bit++) {
        const word difference = WORD(error_column(ws, bit) + w);
        const word error = difference ^ (borrow & lower_ones);
        WORD(error_column(ws, bit) + w) = error;
        lower_ones |= difference;
        bits = word_any(error) ? bit + 1 : bits;
    }
    return bits;
}

HOT_FN word rows_beyond(const struct workspace *ws, struct number_rows rows, uint32_t w,
                        struct leeway leeway)
{
    const struct tightest tightest = find_tightest(ws, rows, leeway);
    word beyond = {0};
    for (uint32_t bit = 0; bit < ws->num_outputs; bit++)
        beyond = still_less(beyond, leeway_bit(ws, rows, leeway, &tightest, bit),
                            WORD(error_column(ws, bit) + w));
    return beyond;
}

/* Of some rows' errors, cut to their lowest `bits`. */
HOT_FN uint64_t sum_errors(const struct workspace *ws, uint32_t w, uint32_t bits, word rows)
{
    uint64_t sum = 0;
    NO_UNROLL
    while (bits--)
        sum = 2 * sum + word_count(WORD(error_column(ws, bits) + w) & rows);
    return sum;
}

/* A square is that of each of its bits, and twice each bit's product with those below. */
HOT_FN uint128 sum_squares(const struct workspace *ws, uint32_t w, uint32_t bits, word rows)
{
    uint128 sum = 0;
    NO_UNROLL
    while (bits--) {
        const word with_bit = WORD(error_column(ws, bits) + w) & rows;
        sum = 2 * sum + ((uint64_t)word_count(with_bit) << bits) +
              2 * sum_errors(ws, w, bits, with_bit);
    }
    return sum;
}

/* A kind of weight: where its columns are among a row's. With none, each row weighs 1. */
struct weighting {
    uint32_t first, columns;
};

HOT_FN struct weighting weighting_of(const struct problem *problem, bool relative)
{
    const uint32_t first = 2 * problem->outputs + problem->ceiling_columns;
    const struct weighting weighting = {relative ? first + problem->weight_columns : first,
                                        relative ? problem->relative_columns
                                                 : problem->weight_columns};
    return weighting;
}

HOT_FN word weight_bit(struct number_rows rows, struct weighting weighting, uint32_t bit)
{
    const word none = {0};
    if (!weighting.columns)
        return ~none;
    return number_word(rows, weighting.first + bit);
}

HOT_FN uint64_t weigh_rows(const struct problem *problem, struct number_rows rows, word some)
{
    const struct weighting weighting = weighting_of(problem, false);
    uint64_t weight = 0;
    NO_UNROLL
    for (uint32_t bit = greater(weighting.columns, 1); bit--;)
        weight = 2 * weight + word_count(some & weight_bit(rows, weighting, bit));
    return weight;
}

HOT_FN uint128 weigh_errors(const struct workspace *ws, struct number_rows rows, uint32_t w,
                            uint32_t bits, enum mean mean)
{
    const struct weighting weighting = weighting_of(ws->problem, mean == MEAN_RELATIVE);
    uint128 total = 0;
    NO_UNROLL
    for (uint32_t bit = greater(weighting.columns, 1); bit--;) {
        const word some = weight_bit(rows, weighting, bit);
        total *= 2;
        if (LANES > 1 || word_any(some))
            total += mean == MEAN_SQUARED ? sum_squares(ws, w, bits, some)
                                          : (uint128)sum_errors(ws, w, bits, some);
    }
    return total;
}

HOT_FN bool bounds_mean(const struct job *job, enum mean mean)
{
    return job->means >> mean & 1;
}

/* Of a block's comparison, beyond what the errors alone take. */
HOT_FN uint32_t means_work(const struct workspace *ws)
{
    const struct job *job = ws->job;
    const uint32_t outputs = ws->num_outputs, weights = greater(ws->problem->weight_columns, 1);
    return outputs *
           (bounds_mean(job, MEAN_ABSOLUTE) * weights +
            bounds_mean(job, MEAN_SQUARED) * weights * outputs / 4 +
            ws->problem->relative_columns) /
           2;
}
