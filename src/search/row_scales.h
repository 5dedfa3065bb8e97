/* What each row's error counts for, as further columns for the kernels (kernels/problem.h).
 * Weights are rounded up and budgets down, so what passes there is within the goal. */
#pragma once
#include "core/goal.h"

enum scale_kind { SCALE_CEILING, SCALE_WEIGHT, SCALE_RELATIVE, NUM_SCALES };

struct row_scales {
    const struct table *table;
    const struct goal *goal;
    struct table_weight weight;
    unsigned columns[NUM_SCALES];
    int dropped_bits[NUM_SCALES]; /* of the plain evaluator's weights; negative if more are kept */
};

/* Of a numeric table. */
struct row_scales row_scales_of(const struct table *table, const struct goal *goal);

/* One kind's columns for a word of the table's rows. */
void row_scales_word(const struct row_scales *scales, enum scale_kind kind, size_t word,
                     uint64_t columns[64]);

/* The largest sum that the bound on a mean allows, in those weights. */
uint128 row_scales_budget(const struct row_scales *scales, const struct bounds *bounds,
                          enum error_metric metric);
