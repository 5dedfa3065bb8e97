/* How wrong a circuit is on a table, in each metric. All sums are whole numbers, so a bound is held
 * exactly, but that each row's relative error is rounded up to a multiple of 2^-32 for the mean. */
#pragma once
#include "core/bounds.h"
#include "core/table.h"

enum { RELATIVE_ERROR_BITS = 32 };

struct score {
    size_t rows, wrong_rows; /* rows on which some output is specified */
    size_t bits[MAX_OUTPUTS], wrong_bits[MAX_OUTPUTS];
    size_t first_wrong_row; /* if wrong_rows > 0 */
    struct table_weight weight;
    uint64_t wrong_weight;

    bool numeric; /* the outputs can be read as a number, so all below is set */
    uint64_t worst_error;
    size_t worst_row;
    uint128 total_error, total_squared, total_relative; /* each row's times its weight */
    struct {
        uint64_t error, value;
        size_t row;
    } worst_relative;
    size_t wrong_zeros, first_wrong_zero; /* rows whose right value is 0 */
};

/* Adds a wrong row to the figures that read a number. */
void score_add_error(struct score *score, size_t row, uint32_t weight, int64_t wanted, int64_t got);

/* In the units of the bound. METRIC_EXACT gives the wrong rows. */
double score_error(const struct score *score, enum error_metric metric);
bool score_within(const struct score *score, const struct bounds *bounds);
/* The same, and fails with the first bound on error that is missed. */
bool score_meets(const struct score *score, const struct bounds *bounds, struct error *err);
/* The wrong row that says most about these bounds, of a score that has any. */
size_t score_telling_row(const struct score *score, const struct bounds *bounds);
