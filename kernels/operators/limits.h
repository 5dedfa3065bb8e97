/* Holding a block of a number's rows to all the bounds on error. */
#pragma once
#include "kernels/operators/errors.h"
#include "kernels/operators/nominees.h"

/* Sums of errors for the means. */
struct totals {
    uint128 absolute, squared, relative;
};

HOT_FN uint32_t limit_work(const struct workspace *ws)
{
    return 4 * ws->num_outputs + 4 * ws->problem->ceiling_columns + ws->problem->weight_columns;
}

HOT_FN struct number_rows table_numbers_at(const struct problem *problem, uint32_t w)
{
    const struct number_rows rows = {table_bound(problem, 0, 0) + w,
                                     problem->blocks * problem->block_words};
    return rows;
}

/* Leaves a simulated block's errors in their columns. */
HOT_FN void find_errors(struct workspace *ws, uint32_t first_word, struct totals *totals)
{
    const struct job *job = ws->job;
    uint32_t bits = 0;
    EACH_WORD (w, ws->problem->block_words)
        bits = greater(bits, write_errors(ws, table_numbers_at(ws->problem, first_word + w), w));
    bits = lanes_max(bits); /* so that all lanes loop alike */
    EACH_WORD (w, job->means ? ws->problem->block_words : 0) {
        const struct number_rows rows = table_numbers_at(ws->problem, first_word + w);
        if (bounds_mean(job, MEAN_ABSOLUTE))
            totals->absolute += weigh_errors(ws, rows, w, bits, MEAN_ABSOLUTE);
        if (bounds_mean(job, MEAN_SQUARED))
            totals->squared += weigh_errors(ws, rows, w, bits, MEAN_SQUARED);
        if (bounds_mean(job, MEAN_RELATIVE))
            totals->relative += weigh_errors(ws, rows, w, bits, MEAN_RELATIVE);
    }
    ws->spent += comparison_work(ws) + means_work(ws);
}

HOT_FN struct totals sum_over_lanes(const struct totals *own)
{
    const struct totals totals = {lanes_sum128(own->absolute), lanes_sum128(own->squared),
                                  lanes_sum128(own->relative)};
    return totals;
}

HOT_FN struct totals most_totals(const struct job *job)
{
    const struct totals most = {job->most_totals[MEAN_ABSOLUTE], job->most_totals[MEAN_SQUARED],
                                job->most_totals[MEAN_RELATIVE]};
    return most;
}

/* A bit for each mean that is too large. */
HOT_FN uint32_t means_exceeded(const struct totals *totals, struct totals most)
{
    return (uint32_t)(totals->absolute > most.absolute) << MEAN_ABSOLUTE |
           (uint32_t)(totals->squared > most.squared) << MEAN_SQUARED |
           (uint32_t)(totals->relative > most.relative) << MEAN_RELATIVE;
}

/* Rows are learnt about as often as they weigh: the lightest that a check takes is drawn for it,
 * each with half the chance of twice its weight. In one check of four it takes any weight but 0. */
HOT_FN word heavy_rows(const struct problem *problem, struct number_rows rows, uint32_t salt)
{
    const struct weighting weighting = weighting_of(problem, false);
    const uint32_t halvings = salt >> 30 ? 1 + lowest_bit(salt >> 14 | 1u << 15) : 32;
    word heavy = {0};
    NO_UNROLL
    for (uint32_t bit = weighting.columns - lesser(weighting.columns, halvings);
         bit < weighting.columns; bit++)
        heavy |= weight_bit(rows, weighting, bit);
    return heavy;
}

/* Adds the block's rows whose error passes the leeway. Where rows count `by_weight`, only heavy
 * ones are nominated. */
LANE_FN void add_rows_beyond(struct workspace *ws, uint32_t first_word, struct leeway leeway,
                             bool by_weight, uint32_t salt, struct excess *excess)
{
    const struct problem *problem = ws->problem;
    const uint32_t words = problem->block_words, before = excess->rows;
    const bool weighs = by_weight && problem->weight_columns;
    uint64_t weight = 0;
    lanes_sync();
    EACH_WORD (w, words) {
        const struct number_rows rows = table_numbers_at(problem, first_word + w);
        const word none = {0}, beyond = rows_beyond(ws, rows, w, leeway);
        WORD(ws->sets + w) = beyond;
        if (weighs) {
            weight += weigh_rows(problem, rows, beyond);
            WORD(ws->sets + w) &= heavy_rows(problem, rows, salt);
        }
        WORD(ws->sets + words + w) = WORD(ws->sets + 2 * (size_t)words + w) = none;
    }
    add_excess(ws, first_word, salt, excess);
    excess->weight += weighs ? lanes_sum64(weight) : excess->rows - before;
    ws->spent += limit_work(ws);
}

/* Holds a block's errors against a limit. Returns whether that is broken by now. */
HOT_FN bool breaks_limit(struct workspace *ws, const struct row_limit *limit, bool by_weight,
                         uint32_t first_word, uint32_t salt, struct excess *excess)
{
    if (!limit->applies)
        return false;
    const struct leeway leeway = {limit->tolerance, 0};
    add_rows_beyond(ws, first_word, leeway, by_weight, salt, excess);
    return excess->weight > limit->weight;
}

/* What a check of a number has found so far, beside its failing rows. */
struct number_check {
    struct totals totals;
    struct excess worst, wrong;
};

/* Returns whether the circuit has failed by now. */
HOT_FN bool compare_numbers(struct workspace *ws, uint32_t first_word, struct leeway leeway,
                            uint32_t salt, struct excess *failing, struct number_check *found)
{
    const struct job *job = ws->job;
    find_errors(ws, first_word, &found->totals);
    add_rows_beyond(ws, first_word, leeway, job->budget != 0, salt, failing);
    const bool too_far = breaks_limit(ws, &job->worst, false, first_word, salt, &found->worst);
    return too_far || failing->weight > job->budget ||
           breaks_limit(ws, &job->wrong, true, first_word, salt, &found->wrong);
}
