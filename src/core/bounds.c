#include "core/bounds.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LARGEST_ERROR ((uint64_t)BOUND_SCALE * UINT32_MAX)
#define LARGEST_SQUARE (UINT64_C(10000000000000) * BOUND_SCALE)
#define LARGEST_RELATIVE (UINT64_C(100000) * BOUND_SCALE)
#define RELATIVE_VALUES "a share from 0 to 100000 with at most 6 decimals, such as 0.05 or 5%"

const struct metric_row metric_table[NUM_METRICS] = {
    [METRIC_EXACT] = {.name = "exact", .title = "error"},
    [METRIC_WCE] = {"wce", "worst absolute error", "a whole number from 0 to 4294967295",
                    BOUND_SCALE, LARGEST_ERROR, .numeric = true},
    [METRIC_MAE] = {"mae", "mean absolute error",
                    "a number from 0 to 4294967295 with at most 6 decimals", 1, LARGEST_ERROR,
                    .numeric = true, .is_mean = true},
    [METRIC_RATE] = {"rate", "share of wrong rows",
                     "a share from 0 to 1 with at most 6 decimals, such as 0.05 or 5%", 1,
                     BOUND_SCALE, .is_mean = true, .is_share = true},
    [METRIC_MSE] = {"mse", "mean squared error", "a number from 0 to 1e13 with at most 6 decimals",
                    1, LARGEST_SQUARE, .numeric = true, .is_mean = true},
    [METRIC_MRE] = {"mre", "mean relative error", RELATIVE_VALUES, 1, LARGEST_RELATIVE,
                    .numeric = true, .is_mean = true, .is_share = true},
    [METRIC_WCRE] = {"wcre", "worst relative error", RELATIVE_VALUES, 1, LARGEST_RELATIVE,
                     .numeric = true, .is_share = true},
};

void bounds_add(struct bounds *bounds, enum error_metric metric, uint64_t millionths)
{
    if (!bounds->has[metric] || millionths < bounds->millionths[metric])
        bounds->millionths[metric] = millionths;
    bounds->has[metric] = true;
}

struct bounds_text bounds_error_text(const struct bounds *bounds, char separator)
{
    struct bounds_text all = {""};
    size_t used = 0;
    EACH_METRIC (metric) {
        if (!bounds->has[metric])
            continue;
        if (used)
            all.text[used++] = separator;
        const uint64_t bound = bounds->millionths[metric];
        used +=
            (size_t)snprintf(all.text + used, sizeof all.text - used, "%s=%" PRIu64 ".%06" PRIu64,
                             metric_table[metric].name, bound / BOUND_SCALE, bound % BOUND_SCALE);
        while (all.text[used - 1] == '0')
            used--;
        used -= all.text[used - 1] == '.';
        all.text[used] = '\0';
    }
    return all;
}

bool bounds_same_error(const struct bounds *a, const struct bounds *b)
{
    return memcmp(a->has, b->has, sizeof a->has) == 0 &&
           memcmp(a->millionths, b->millionths, sizeof a->millionths) == 0;
}

enum error_metric bounds_first_metric(const struct bounds *bounds)
{
    EACH_METRIC (metric)
        if (bounds->has[metric])
            return metric;
    return METRIC_EXACT;
}

bool bounds_are_exact(const struct bounds *bounds)
{
    return bounds_first_metric(bounds) == METRIC_EXACT;
}

bool bounds_are_numeric(const struct bounds *bounds)
{
    EACH_METRIC (metric)
        if (bounds->has[metric] && metric_table[metric].numeric)
            return true;
    return bounds->exact_zero && !bounds_are_exact(bounds);
}

bool bounds_have_mean(const struct bounds *bounds)
{
    EACH_METRIC (metric)
        if (bounds->has[metric] && metric_table[metric].is_mean)
            return true;
    return false;
}

bool bounds_limit_ands(const struct bounds *bounds)
{
    return bounds->max_ands || bounds->max_and_depth;
}

double bounds_value(const struct bounds *bounds, enum error_metric metric)
{
    return (double)bounds->millionths[metric] / BOUND_SCALE;
}

uint128 bounds_times(const struct bounds *bounds, enum error_metric metric, uint128 base)
{
    const uint64_t whole = bounds->millionths[metric] / BOUND_SCALE;
    const uint64_t fraction = bounds->millionths[metric] % BOUND_SCALE;
    return whole * base + fraction * base / BOUND_SCALE;
}

bool bounds_allow_error(const struct bounds *bounds, size_t rows)
{
    EACH_METRIC (metric) {
        const bool is_relative = metric == METRIC_MRE || metric == METRIC_WCRE;
        if (bounds->has[metric] && !bounds_times(bounds, metric, is_relative ? BOUND_SCALE : rows))
            return false;
    }
    return !bounds_are_exact(bounds);
}
