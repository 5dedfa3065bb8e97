#include "search/row_scales.h"

#include "core/metrics.h"
#include "core/numbers.h"
#include "core/transpose.h"
#include "search/settings.h"

#include <stdlib.h>
#include <string.h>

/* The bits that a row's mean weight keeps. Each costs a check time, and rounding up costs the goal
 * some of its error. */
enum { WEIGHT_PRECISION = 12, RELATIVE_PRECISION = 9, SPARE_BITS = 24 };

static int bit_length(uint128 value)
{
    int length = 0;
    for (; value; value >>= 1)
        length++;
    return length;
}

static uint128 divided_up(uint128 amount, uint128 divisor)
{
    return (amount + divisor - 1) / divisor;
}

/* The ceilings keep the bits that a front's last level shifts down. */
static uint64_t ceiling_of(const struct row_scales *scales, uint64_t value)
{
    const struct bounds *bounds = &scales->goal->bounds;
    if (!value || !bounds->has[METRIC_WCRE])
        return !value && bounds->exact_zero;
    const uint64_t ceiling = (uint64_t)bounds_times(bounds, METRIC_WCRE, value);
    return ceiling >> (scales->table->ports.num_outputs + MAX_LEVELS - 1) ? 0 : 2 * ceiling + 1;
}

static uint128 scale_of(const struct row_scales *scales, enum scale_kind kind, size_t row,
                        uint64_t value)
{
    if (kind == SCALE_CEILING)
        return ceiling_of(scales, value);
    const int dropped = scales->dropped_bits[kind];
    const uint128 weight = table_row_weight(scales->table, row);
    if (kind == SCALE_WEIGHT)
        return (weight + ((uint128)1 << dropped) - 1) >> dropped;
    const int shift = RELATIVE_ERROR_BITS - dropped;
    if (!value)
        return 0;
    return shift < 0 ? divided_up(weight, (uint128)value << -shift)
                     : divided_up(weight << shift, value);
}

/* Returns their sum. */
static uint128 scale_rows(const struct row_scales *scales, enum scale_kind kind, size_t word,
                          uint64_t scaled[64])
{
    int64_t numbers[64];
    table_numbers(scales->table, scales->goal->number, word, numbers);
    memset(scaled, 0, 64 * sizeof *scaled);
    uint128 sum = 0;
    for (uint64_t rows = table_specified_word(scales->table, word); rows; rows &= rows - 1) {
        const size_t place = (size_t)__builtin_ctzll(rows);
        const uint128 scale =
            scale_of(scales, kind, 64 * word + place, (uint64_t)llabs(numbers[place]));
        scaled[place] = (uint64_t)scale;
        sum += scale;
    }
    return sum;
}

void row_scales_word(const struct row_scales *scales, enum scale_kind kind, size_t word,
                     uint64_t columns[64])
{
    scale_rows(scales, kind, word, columns);
    transpose_bits(columns);
}

static int bits_to_drop(const struct row_scales *scales, enum scale_kind kind)
{
    const struct table *table = scales->table;
    const size_t rows = table_specified_rows(table) + 1;
    if (kind == SCALE_WEIGHT) {
        const int spare = bit_length(scales->weight.all / rows) - WEIGHT_PRECISION;
        return spare > 0 ? spare : 0;
    }
    struct row_scales fine = *scales;
    fine.dropped_bits[kind] = -SPARE_BITS;
    uint128 sum = 0;
    uint64_t scaled[64];
    for (size_t word = 0; word < table->num_words; word++)
        sum += scale_rows(&fine, kind, word, scaled);
    return bit_length(sum / rows) - SPARE_BITS - RELATIVE_PRECISION;
}

static unsigned count_columns(const struct row_scales *scales, enum scale_kind kind)
{
    uint64_t scaled[64], any = 1;
    for (size_t word = 0; word < scales->table->num_words; word++) {
        scale_rows(scales, kind, word, scaled);
        for (unsigned row = 0; row < 64; row++)
            any |= scaled[row];
    }
    return (unsigned)bit_length(any);
}

struct row_scales row_scales_of(const struct table *table, const struct goal *goal)
{
    const struct bounds *bounds = &goal->bounds;
    const bool *has = bounds->has;
    struct row_scales scales = {.table = table, .goal = goal, .weight = table_weigh(table)};
    const bool needed[NUM_SCALES] = {[SCALE_CEILING] = has[METRIC_WCRE] || bounds->exact_zero,
                                     [SCALE_WEIGHT] = table->weights && bounds_have_mean(bounds),
                                     [SCALE_RELATIVE] = has[METRIC_MRE]};
    for (enum scale_kind kind = 0; kind < NUM_SCALES; kind++) {
        if (needed[kind] && kind != SCALE_CEILING)
            scales.dropped_bits[kind] = bits_to_drop(&scales, kind);
        if (needed[kind])
            scales.columns[kind] = count_columns(&scales, kind);
    }
    return scales;
}

uint128 row_scales_budget(const struct row_scales *scales, const struct bounds *bounds,
                          enum error_metric metric)
{
    if (metric != METRIC_MRE)
        return bounds_times(bounds, metric, scales->weight.all) >>
               scales->dropped_bits[SCALE_WEIGHT];
    /* The plain evaluator rounds each row's relative error up. */
    const uint128 weight = scales->weight.nonzero;
    const uint128 total = bounds_times(bounds, metric, weight << RELATIVE_ERROR_BITS);
    const uint128 safe = total > weight ? total - weight : 0;
    const int dropped = scales->dropped_bits[SCALE_RELATIVE];
    return dropped < 0 ? safe << -dropped : safe >> dropped;
}
