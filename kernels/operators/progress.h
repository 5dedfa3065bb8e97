/* What a walker learns from its checks: rows for its sample, and how much to ask and how often. */
#pragma once
#include "kernels/operators/sample.h"
#include "kernels/operators/screens.h"

/* The parts of a walker that change during the epoch. */
struct progress {
    uint32_t rows, failing_rows, until_check, guard_interval, tolerance, strictness, moves;
    uint32_t bar;          /* the job's, or the price of this epoch's best */
    uint32_t failed_price; /* the lowest at which a check has failed in this epoch */
    uint32_t check_work;
    bool proven, out_of_room;
    struct screening screening;
};

HOT_FN bool is_guarded(const struct job *job, bool proven)
{
    return job->regime == REGIME_GUARD && proven;
}

HOT_FN bool has_means(const struct workspace *ws)
{
    return ws->numeric && ws->job->means;
}

HOT_FN struct leeway leeway_of(const struct progress *progress)
{
    const struct leeway leeway = {progress->tolerance, progress->strictness / STRICTNESS_STEPS};
    return leeway;
}

/* The row goes at the end of the sample or, when that is as large as allowed, over another. A place
 * of the wrong kind is passed over. */
LANE_FN void learn_row(struct workspace *ws, struct progress *progress, struct record record,
                       uint32_t row, bool exact)
{
    const uint32_t room = lesser(32 * ws->words, ws->job->max_rows);
    const bool by_kind = has_exact_places(ws);
    if (by_kind && progress->rows < room && progress->rows % 2 != exact)
        put_sample_row(ws, record.sample, progress->rows++, NO_ROW);
    if (progress->rows < room) {
        put_sample_row(ws, record.sample, progress->rows++, row);
    } else if (progress->rows >= ws->job->max_rows) {
        const uint32_t place = by_kind ? 2 * draw_below(&ws->stream, progress->rows / 2) + exact
                                       : draw_below(&ws->stream, progress->rows);
        put_sample_row(ws, record.sample, place, row);
    }
}

/* Where some rows may be wrong, a circuit can use that only if its sample lets go of them. */
LANE_FN void forget_rows(struct workspace *ws, struct progress *progress, struct record record,
                         uint64_t wrong, uint64_t allowed)
{
    const uint64_t wanted = (allowed - wrong) * progress->rows;
    NO_UNROLL
    for (uint32_t i = 0; i < 8 && progress->rows && 4 * allowed * i <= wanted; i++)
        put_sample_row(ws, record.sample,
                       draw_below(&ws->stream, progress->rows) | has_exact_places(ws), NO_ROW);
}

/* Keeps the guard interval near the length at which a check's cost and the moves it takes back
 * balance. */
HOT_FN void adapt_guard_interval(const struct workspace *ws, struct progress *progress, bool passed)
{
    const uint32_t guard_interval = progress->guard_interval;
    const uint32_t adapted =
        passed ? guard_interval + lesser(guard_interval, guarding_check_work(ws)) / 3
               : guard_interval - guard_interval / 4;
    progress->guard_interval = lesser(greater(adapted, WORK_MOVE), ws->work);
    progress->until_check = progress->guard_interval;
}

/* A bound on a mean is met through a bound on each row's error, found by trial. */
HOT_FN void adapt_leeway(const struct workspace *ws, struct progress *progress, uint32_t over_means)
{
    enum { EASED = 4, TIGHTENED = 16 };
    const uint32_t tolerance = progress->tolerance, strictness = progress->strictness;
    const uint32_t relative = 1u << MEAN_RELATIVE, room = ws->job->tolerance - tolerance;
    if (over_means & ~relative)
        progress->tolerance = tolerance - lesser(tolerance, tolerance / 32 + 1);
    if (over_means & relative)
        progress->strictness =
            lesser(strictness + TIGHTENED, ws->num_outputs * (uint32_t)STRICTNESS_STEPS);
    if (!over_means) {
        progress->tolerance = tolerance + lesser(room, tolerance / 128 + 1);
        progress->strictness = strictness - lesser(strictness, EASED);
    }
}

/* Checks the circuit and draws the lessons. Returns whether it passed. */
LANE_FN bool examine(struct workspace *ws, struct progress *progress, struct record record,
                     bool is_screen)
{
    const struct job *job = ws->job;
    const uint32_t began = ws->spent;
    const bool guarded = is_guarded(job, progress->proven);
    struct screening *screening = &progress->screening;
    const bool screened = guarded && has_screens(ws);
    const struct coverage all = {0, 0, guarded};
    const struct verdict verdict =
        check(ws, leeway_of(progress), screened ? next_coverage(ws, screening, is_screen) : all);
    if (is_screen && !screening->measured)
        measure_parent(ws, screening, &verdict.totals);
    const uint32_t over_means =
        has_means(ws)
            ? means_exceeded(&verdict.totals, is_screen ? screening->most : most_totals(job))
            : 0;
    const bool passed = verdict.loss <= job->budget && !verdict.over_limit && !over_means;
    progress->check_work += ws->spent - began;
    progress->until_check = job->check_interval;
    if (screened && !is_screen) {
        after_full_check(ws, screening, passed);
        progress->until_check = progress->guard_interval;
    } else if (guarded) {
        adapt_guard_interval(ws, progress, passed);
    } else {
        progress->failing_rows = passed ? 0 : greater(verdict.failing_rows, 1);
    }
    /* A broken row limit says nothing about the leeway. */
    if (has_means(ws) && (passed || over_means) && (guarded || verdict.row == NO_ROW))
        adapt_leeway(ws, progress, over_means);
    if (!passed)
        progress->failed_price = lesser(progress->failed_price, circuit_price(ws));
    if (verdict.row != NO_ROW && !progress->out_of_room && (!passed || has_means(ws)))
        learn_row(ws, progress, record, verdict.row, verdict.row_is_exact);
    else if (!has_means(ws) && verdict.loss < job->budget)
        forget_rows(ws, progress, record, verdict.loss, job->budget);
    if (has_exact_places(ws) && passed && verdict.wrong_weight < job->wrong.weight)
        forget_rows(ws, progress, record, verdict.wrong_weight, job->wrong.weight);
    return passed;
}

LANE_FN struct progress resume_progress(struct workspace *ws, const struct walker *walker)
{
    const struct job *job = ws->job;
    const bool proven =
        job->regime == REGIME_GUARD ? walker->proven == PROOF_HOLDS : walker->proven != PROOF_NONE;
    const bool guarded = is_guarded(job, proven);
    struct progress progress;
    progress.rows = walker->rows;
    progress.failing_rows = job->regime == REGIME_WHOLE ? 0 : walker->failing_rows;
    progress.guard_interval = greater(walker->guard_interval, WORK_MOVE);
    progress.until_check = job->regime == REGIME_WHOLE ? UINT32_MAX
                           : guarded                   ? progress.guard_interval
                                     : lesser(walker->until_check, job->check_interval);
    progress.tolerance = has_means(ws) ? lesser(walker->tolerance, job->tolerance) : job->tolerance;
    progress.strictness = has_means(ws) ? walker->strictness : 0;
    progress.moves = progress.check_work = 0;
    progress.bar = job->bar;
    progress.failed_price = NO_PRICE;
    progress.proven = proven;
    progress.out_of_room = false;
    progress.screening = begin_screening(ws, guarded ? walker->until_check : 0);
    if (guarded && has_screens(ws) && !progress.screening.measured)
        progress.until_check = 0;
    return progress;
}

LANE_FN void save_progress(const struct workspace *ws, const struct progress *progress,
                           uint32_t cost, struct walker *walker)
{
    const struct job *job = ws->job;
    const uint32_t doublings =
        progress->failing_rows ? 256 + log2_fixed(progress->failing_rows) : 0;
    if (!is_leader())
        return;
    walker->rows = progress->rows;
    walker->fitness = lesser(cost + doublings * job->doubt_cost / 256, NO_PRICE);
    walker->failing_rows = progress->failing_rows;
    walker->proven = !progress->proven              ? PROOF_NONE
                     : job->regime == REGIME_REPAIR ? PROOF_LAPSED
                                                    : PROOF_HOLDS;
    walker->out_of_room = progress->out_of_room;
    walker->until_check =
        has_screens(ws) && progress->proven ? progress->screening.interval : progress->until_check;
    walker->guard_interval = progress->guard_interval;
    walker->tolerance = progress->tolerance;
    walker->strictness = progress->strictness;
    walker->moves = progress->moves;
    walker->epoch_best_price = progress->bar < job->bar ? progress->bar : (uint32_t)NO_PRICE;
}
