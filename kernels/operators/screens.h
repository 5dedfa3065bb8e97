/* On a large table, a full check takes as long as tens of thousands of moves. Moves are then
 * guarded by screens, which are checks of a few blocks. The first full check that passes ends the
 * epoch, and one that fails takes the walker back to its parent's circuit. */
#pragma once
#include "kernels/operators/check.h"

struct screening {
    uint32_t interval; /* the work between two full checks */
    uint32_t due;      /* the work spent, by the next */
    uint32_t first;    /* block */
    bool measured;     /* the parent's circuit has been screened, which sets: */
    struct totals most;
};

/* `interval` is 0 for a seed. */
HOT_FN struct screening begin_screening(struct workspace *ws, uint32_t interval)
{
    struct screening screening = {0, 0, 0, false, {0, 0, 0}};
    if (!has_screens(ws))
        return screening;
    screening.interval = screening.due = lesser(interval ? interval : ws->work / 8, ws->work);
    screening.first = draw(&ws->stream);
    screening.measured = !ws->job->means;
    return screening;
}

HOT_FN bool full_check_is_due(const struct workspace *ws, const struct screening *screening)
{
    return ws->spent >= lesser(screening->due, ws->work);
}

/* A mean is compared with the parent's, so its screens all have the same blocks. */
HOT_FN struct coverage next_coverage(struct workspace *ws, const struct screening *screening,
                                     bool is_screen)
{
    const struct coverage coverage = {
        is_screen ? ws->job->screen_blocks : ws->problem->blocks,
        is_screen && ws->job->means ? screening->first : draw(&ws->stream), true};
    return coverage;
}

/* A screen's share of a budget, less a sixteenth for the luck of its blocks. */
HOT_FN uint128 screens_share(const struct workspace *ws, uint128 budget, uint128 of_parent)
{
    const uint128 share = budget * ws->job->screen_blocks >> lowest_bit(ws->problem->blocks);
    return share - share / 16 > of_parent ? share - share / 16 : of_parent;
}

HOT_FN void measure_parent(const struct workspace *ws, struct screening *screening,
                           const struct totals *totals)
{
    const struct totals most = most_totals(ws->job);
    screening->most.absolute = screens_share(ws, most.absolute, totals->absolute);
    screening->most.squared = screens_share(ws, most.squared, totals->squared);
    screening->most.relative = screens_share(ws, most.relative, totals->relative);
    screening->measured = true;
}

/* A full check that fails mostly ends early, so it pays to let more than half of them fail. */
HOT_FN void after_full_check(const struct workspace *ws, struct screening *screening, bool passed)
{
    const uint32_t interval = screening->interval;
    screening->interval =
        lesser(passed ? interval + interval / 3 + 1 : interval - interval / 16, ws->work);
    screening->due = ws->spent + screening->interval;
}
