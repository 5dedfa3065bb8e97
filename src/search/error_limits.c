#include "search/error_limits.h"

static const enum error_metric metric_of_mean[NUM_MEANS] = {
    [MEAN_ABSOLUTE] = METRIC_MAE, [MEAN_SQUARED] = METRIC_MSE, [MEAN_RELATIVE] = METRIC_MRE};

bool bounds_need_totals(const struct bounds *bounds)
{
    return bounds->has[METRIC_MAE] || bounds->has[METRIC_MSE] || bounds->has[METRIC_MRE];
}

/* A part of a list need not be like the whole, and a share of wrong rows is counted in full. */
bool needs_screens(const struct context *context)
{
    enum { LEAST_SAVING = 8 };
    const struct problem *problem = &context->encoding->problem;
    return problem->numeric && !problem->listed &&
           !context->settings->goal.bounds.has[METRIC_RATE] &&
           problem->blocks >= LEAST_SAVING * context->tuning->screen_blocks;
}

/* No more than the outputs can be off by, nor than the bounds let them be. */
static uint32_t capped_error(const struct context *context, const struct bounds *bounds,
                             uint64_t error)
{
    const uint32_t outputs = lesser(context->encoding->problem.outputs, 32);
    const uint32_t capped = lesser64(error, UINT32_MAX >> (32 - outputs));
    return bounds->has[METRIC_WCE] ? lesser(capped, (uint32_t)bounds_times(bounds, METRIC_WCE, 1))
                                   : capped;
}

static uint32_t square_root(uint64_t square)
{
    uint32_t root = 0;
    for (uint32_t bit = 1u << 31; bit; bit /= 2)
        if ((uint64_t)(root | bit) * (root | bit) <= square)
            root |= bit;
    return root;
}

/* The error that every row may have within mae and mse. */
static uint32_t even_error(const struct bounds *bounds)
{
    const uint32_t absolute = (uint32_t)bounds_times(bounds, METRIC_MAE, 1);
    const uint32_t squared = square_root((uint64_t)bounds_times(bounds, METRIC_MSE, 1));
    return lesser(bounds->has[METRIC_MAE] ? absolute : UINT32_MAX,
                  bounds->has[METRIC_MSE] ? squared : UINT32_MAX);
}

void set_first_leeway(const struct context *context, unsigned level, struct walker *walker)
{
    const struct bounds *bounds = &context->champions->of_level[level].bounds;
    walker->tolerance = capped_error(context, bounds, even_error(bounds));
    if (!bounds->has[METRIC_MRE])
        return;
    const uint32_t times = (uint32_t)(BOUND_SCALE / (bounds->millionths[METRIC_MRE] + 1));
    walker->strictness = log2_fixed(times + 1) * STRICTNESS_STEPS / 256;
}

/* A total error that is all there at once goes on the first chance savings, so the first cycle
 * releases it slowly, unless the seed may have spent some already. In thousandths. */
static uint32_t release_progress(const struct context *context, const struct attempt *attempt)
{
    const struct seed *seed = find_seed(context->seeds, attempt->strategy.source, attempt->level);
    if (attempt->cycles || attempt->growing || !seed || !seed->exact)
        return 1000;
    return lesser(1000, cycle_progress(&context->schedule, attempt) *
                            context->tuning->budget_release / 100);
}

static uint128 released(uint128 total, uint32_t progress)
{
    const uint32_t millionths = progress * progress;
    return total / 1000000 * millionths + total % 1000000 * millionths / 1000000;
}

static void set_means(const struct context *context, const struct attempt *attempt,
                      const struct bounds *bounds, struct job *job)
{
    const uint32_t progress = release_progress(context, attempt);
    for (enum mean mean = 0; mean < NUM_MEANS; mean++) {
        const enum error_metric metric = metric_of_mean[mean];
        const uint128 total =
            released(row_scales_budget(&context->encoding->scales, bounds, metric), progress);
        job->means |= (uint32_t)bounds->has[metric] << mean;
        job->most_totals[mean] = mean == MEAN_SQUARED ? released(total, progress) : total;
    }
    job->budget = UINT64_MAX;
    /* Rare large errors use up the budget and save little, so they are allowed only late. */
    const uint64_t mean = (uint64_t)released(even_error(bounds), progress);
    job->tolerance =
        capped_error(context, bounds,
                     (mean + 1) * context->tuning->row_tolerance << lesser(attempt->cycles, 20));
}

/* The sample follows the means, or else the worst errors, or else the rate. The other bounds become
 * row limits. */
void set_error_limits(const struct context *context, const struct attempt *attempt, struct job *job)
{
    const struct encoding *encoding = context->encoding;
    const struct bounds *bounds = &context->champions->of_level[attempt->level].bounds;
    if (!encoding->problem.numeric) {
        const uint64_t wrong =
            (uint64_t)bounds_times(bounds, METRIC_RATE, encoding->specified_rows);
        job->budget = wrong > encoding->hopeless_rows ? wrong - encoding->hopeless_rows : 0;
        return;
    }
    const bool has_worst = bounds->has[METRIC_WCE] || bounds->has[METRIC_WCRE];
    job->screen_blocks = needs_screens(context) ? context->tuning->screen_blocks : 0;
    job->ceiling_shift = attempt->level;
    job->worst = (struct row_limit){.applies = has_worst || bounds->exact_zero,
                                    .tolerance = capped_error(context, bounds, UINT32_MAX)};
    job->wrong = (struct row_limit){
        .applies = bounds->has[METRIC_RATE],
        .weight = (uint64_t)row_scales_budget(&encoding->scales, bounds, METRIC_RATE)};
    if (bounds_need_totals(bounds)) {
        set_means(context, attempt, bounds, job);
    } else if (has_worst) {
        job->tolerance = job->worst.tolerance;
        job->worst.applies = false;
    } else {
        job->budget = job->wrong.weight;
        job->wrong.applies = false;
    }
}
