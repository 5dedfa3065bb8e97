#include "core/metrics.h"

#include <inttypes.h>
#include <stdlib.h>

void score_add_error(struct score *score, size_t row, uint32_t weight, int64_t wanted, int64_t got)
{
    const uint64_t error = (uint64_t)llabs(got - wanted), value = (uint64_t)llabs(wanted);
    if (error > score->worst_error) {
        score->worst_error = error;
        score->worst_row = row;
    }
    score->total_error += (uint128)error * weight;
    score->total_squared += (uint128)(error * error) * weight;
    if (!value) {
        if (!score->wrong_zeros++)
            score->first_wrong_zero = row;
        return;
    }
    score->total_relative += (uint128)(((error << RELATIVE_ERROR_BITS) - 1) / value + 1) * weight;
    if (error * score->worst_relative.value > score->worst_relative.error * value ||
        !score->worst_relative.value) {
        score->worst_relative.error = error;
        score->worst_relative.value = value;
        score->worst_relative.row = row;
    }
}

struct ratio {
    uint128 amount, base;
};

static struct ratio ratio_of(const struct score *score, enum error_metric metric)
{
    switch (metric) {
    case METRIC_WCE:
        return (struct ratio){score->worst_error, 1};
    case METRIC_MAE:
        return (struct ratio){score->total_error, score->weight.all};
    case METRIC_RATE:
        return (struct ratio){score->wrong_weight, score->weight.all};
    case METRIC_MSE:
        return (struct ratio){score->total_squared, score->weight.all};
    case METRIC_MRE:
        return (struct ratio){score->total_relative,
                              (uint128)score->weight.nonzero << RELATIVE_ERROR_BITS};
    case METRIC_WCRE:
        return (struct ratio){score->worst_relative.error, score->worst_relative.value};
    default:
        return (struct ratio){score->wrong_rows, 1};
    }
}

double score_error(const struct score *score, enum error_metric metric)
{
    const struct ratio ratio = ratio_of(score, metric);
    return ratio.base ? (double)ratio.amount / (double)ratio.base : 0;
}

/* The first metric that passes its bound, METRIC_EXACT for a wrong row that must be exact, or
 * NUM_METRICS. */
static enum error_metric first_missed(const struct score *score, const struct bounds *bounds)
{
    EACH_METRIC (metric) {
        const struct ratio ratio = ratio_of(score, metric);
        if (bounds->has[metric] && ((metric_table[metric].numeric && !score->numeric) ||
                                    ratio.amount > bounds_times(bounds, metric, ratio.base)))
            return metric;
    }
    if (bounds_are_exact(bounds))
        return score->wrong_rows ? METRIC_EXACT : NUM_METRICS;
    return bounds->exact_zero && (score->wrong_zeros || !score->numeric) ? METRIC_EXACT
                                                                         : NUM_METRICS;
}

bool score_within(const struct score *score, const struct bounds *bounds)
{
    return first_missed(score, bounds) == NUM_METRICS;
}

bool score_meets(const struct score *score, const struct bounds *bounds, struct error *err)
{
    const enum error_metric metric = first_missed(score, bounds);
    if (metric == NUM_METRICS)
        return true;
    if (bounds_are_exact(bounds))
        return fail(err, "the circuit is wrong on %zu of %zu rows, first on row %zu",
                    score->wrong_rows, score->rows, score->first_wrong_row);
    if (metric == METRIC_EXACT)
        return fail(err, "the circuit is wrong on %zu of the rows that must be 0, first on row %zu",
                    score->wrong_zeros, score->first_wrong_zero);
    if (metric == METRIC_WCE)
        return fail(err, "the circuit is off by %" PRIu64 " on row %zu; the bound is %" PRIu64,
                    score->worst_error, score->worst_row,
                    (uint64_t)bounds_times(bounds, metric, 1));
    if (metric == METRIC_RATE && score->weight.all == score->rows &&
        score->wrong_weight == score->wrong_rows)
        return fail(err, "the circuit is wrong on %zu of %zu rows; the bound allows %" PRIu64,
                    score->wrong_rows, score->rows,
                    (uint64_t)bounds_times(bounds, metric, score->rows));
    return fail(err, "the circuit's %s is %.10g; the bound is %.10g", metric_table[metric].title,
                score_error(score, metric), bounds_value(bounds, metric));
}

size_t score_telling_row(const struct score *score, const struct bounds *bounds)
{
    if (!bounds_are_numeric(bounds))
        return score->first_wrong_row;
    const enum error_metric missed = first_missed(score, bounds);
    if (missed == METRIC_EXACT)
        return score->first_wrong_zero;
    return missed == METRIC_MRE || missed == METRIC_WCRE ? score->worst_relative.row
                                                         : score->worst_row;
}
