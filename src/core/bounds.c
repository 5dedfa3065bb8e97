#include "core/bounds.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LARGEST_ERROR ((uint64_t)BOUND_SCALE * UINT32_MAX)

const struct metric_row metric_table[NUM_METRICS] = {
    [METRIC_EXACT] = {.name = "exact", .title = "error"},
    [METRIC_WCE] = {"wce", "worst absolute error", "a whole number from 0 to 4294967295",
                    BOUND_SCALE, LARGEST_ERROR, .numeric = true},
    [METRIC_MAE] = {"mae", "mean absolute error",
                    "a number from 0 to 4294967295 with at most 6 decimals", 1, LARGEST_ERROR,
                    .numeric = true, .is_mean = true},
    [METRIC_RATE] = {"rate", "share of wrong rows",
                     "a share from 0 to 1 with at most 6 decimals, such as 0.05 or 5%", 1,
                     BOUND_SCALE, .is_mean = true},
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
    return false;
}

double bounds_value(const struct bounds *bounds, enum error_metric metric)
{
    return (double)bounds->millionths[metric] / BOUND_SCALE;
}

uint64_t bounds_error_budget(const struct bounds *bounds, enum error_metric metric, size_t rows)
{
    const uint64_t whole = bounds->millionths[metric] / BOUND_SCALE;
    const uint64_t fraction = bounds->millionths[metric] % BOUND_SCALE;
    return metric_table[metric].is_mean ? whole * rows + fraction * rows / BOUND_SCALE : whole;
}

bool bounds_allow_error(const struct bounds *bounds, size_t rows)
{
    EACH_METRIC (metric)
        if (bounds->has[metric] && !bounds_error_budget(bounds, metric, rows))
            return false;
    return !bounds_are_exact(bounds);
}
