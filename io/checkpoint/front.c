#include "io/checkpoint/front.h"

#include "core/memory.h"

#include <stdlib.h>

struct axes {
    const struct bounds *errors; /* each metric that it has is an axis */
    bool depth;
};

static struct axes axes_of(const struct checkpoint *run)
{
    const struct bounds *first = &run->champions[0].bounds;
    struct axes axes = {first, bounds_are_exact(first)};
    for (unsigned level = 0; level < run->levels; level++)
        axes.depth |= run->champions[level].bounds.max_depth != first->max_depth;
    return axes;
}

static bool no_worse(const struct checkpoint *run, struct axes axes, const struct front_point *a,
                     const struct front_point *b)
{
    const struct circuit_size *of_a = &run->champions[a->level].size;
    const struct circuit_size *of_b = &run->champions[b->level].size;
    EACH_METRIC (metric)
        if (axes.errors->has[metric] &&
            score_error(&a->score, metric) > score_error(&b->score, metric))
            return false;
    if (technology_is_library(run->technology))
        return of_a->cost <= of_b->cost && of_a->delay <= of_b->delay;
    return of_a->cost <= of_b->cost && (!axes.depth || of_a->depth <= of_b->depth);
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
        if (!run->is_wide)
            circuit_score(&run->champions[level].circuit, &run->table, number, &point.score);
        point.error = score_error(&point.score, bounds_first_metric(axes.errors));
        *count = admit(run, axes, front, *count, &point);
    }
    return front;
}
