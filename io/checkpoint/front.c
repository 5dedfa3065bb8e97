#include "io/checkpoint/front.h"

#include "core/memory.h"

#include <stdlib.h>

struct axes {
    enum error_metric metric;
    bool depth;
};

static struct axes axes_of(const struct checkpoint *run)
{
    struct axes axes = {METRIC_EXACT, false};
    for (unsigned level = 0; level < run->levels; level++) {
        const struct bounds *bounds = &run->champions[level].bounds;
        if (bounds->metric != METRIC_EXACT)
            axes.metric = bounds->metric;
        axes.depth |= bounds->max_depth != run->champions[0].bounds.max_depth;
    }
    axes.depth |= axes.metric == METRIC_EXACT;
    return axes;
}

static double measured_error(const struct score *score, enum error_metric metric)
{
    if (metric == METRIC_WCE)
        return (double)score->worst_error;
    const uint64_t total = metric == METRIC_MAE ? score->total_error : score->wrong_rows;
    return score->rows ? (double)total / (double)score->rows : 0;
}

static bool no_worse(const struct checkpoint *run, struct axes axes, const struct front_point *a,
                     const struct front_point *b)
{
    const struct circuit_size *of_a = &run->champions[a->level].size;
    const struct circuit_size *of_b = &run->champions[b->level].size;
    return of_a->cost <= of_b->cost && a->error <= b->error &&
           (!axes.depth || of_a->depth <= of_b->depth);
}

/* Puts the newcomer in its place by cost, unless it is beaten, and drops those that it beats. */
static unsigned admit(const struct checkpoint *run, struct axes axes, struct front_point *front,
                      unsigned count, const struct front_point *newcomer)
{
    for (unsigned i = 0; i < count; i++)
        if (no_worse(run, axes, &front[i], newcomer))
            return count;
    unsigned kept = 0;
    for (unsigned i = 0; i < count; i++)
        if (!no_worse(run, axes, newcomer, &front[i]))
            front[kept++] = front[i];
    const uint64_t cost = run->champions[newcomer->level].size.cost;
    unsigned place = kept;
    for (; place > 0 && run->champions[front[place - 1].level].size.cost > cost; place--)
        front[place] = front[place - 1];
    front[place] = *newcomer;
    return kept + 1;
}

struct front_point *checkpoint_front(const struct checkpoint *run, struct number_format number,
                                     unsigned *count)
{
    const struct axes axes = axes_of(run);
    struct front_point *front = allocate(run->levels, sizeof *front);
    *count = 0;
    for (unsigned level = 0; level < run->levels; level++) {
        if (!run->champions[level].found)
            continue;
        struct front_point point = {.level = level};
        circuit_score(&run->champions[level].circuit, &run->table, number, &point.score);
        point.error = measured_error(&point.score, axes.metric);
        *count = admit(run, axes, front, *count, &point);
    }
    return front;
}
