/* One walker's epoch: rounds of moves, each ended by a check, until its work is spent. */
#pragma once
#include "kernels/operators/assignment.h"
#include "kernels/operators/mutate.h"
#include "kernels/operators/progress.h"
#include "kernels/operators/records.h"
#include "kernels/operators/repair.h"
#include "kernels/operators/select.h"

enum round_end { ROUND_OUT_OF_WORK, ROUND_CHECK_DUE, ROUND_NEW_BEST };

/* A price under this is worth a check out of turn, while checks take under a third of the work. */
HOT_FN uint32_t price_to_beat(const struct workspace *ws, const struct progress *progress)
{
    if (ws->job->regime == REGIME_WHOLE)
        return progress->out_of_room ? 0 : progress->bar;
    if (has_screens(ws))
        return 0;
    const bool affordable = 3 * (uint64_t)progress->check_work <= ws->spent;
    return progress->proven && affordable ? lesser(progress->bar, progress->failed_price) : 0;
}

HOT_FN enum round_end make_moves(struct workspace *ws, struct progress *progress)
{
    const uint32_t began = ws->spent, left = ws->work - lesser(ws->work, began);
    const uint32_t stop = began + lesser(left, progress->until_check);
    const uint32_t to_beat = price_to_beat(ws, progress);
    bool is_best = circuit_price(ws) < to_beat;
    NO_UNROLL
    while (ws->spent < stop && ws->num_gates && !is_best) {
        progress->moves++;
        is_best = mutate(ws) && circuit_price(ws) < to_beat;
    }
    if (!ws->num_gates && (ws->job->regime == REGIME_WHOLE || !progress->failing_rows))
        ws->spent = greater(ws->spent, ws->work); /* nothing is left to improve */
    progress->until_check -=
        ws->num_gates ? lesser(progress->until_check, ws->spent - began) : progress->until_check;
    if (is_best)
        return ROUND_NEW_BEST;
    return progress->until_check ? ROUND_OUT_OF_WORK : ROUND_CHECK_DUE;
}

/* Makes the circuit right on a freshly loaded sample, by patching it or by asking less of it. */
LANE_FN void settle_on_sample(struct workspace *ws, struct progress *progress,
                              const uint32_t *sample)
{
    const bool guarded = is_guarded(ws->job, progress->proven);
    load_sample(ws, sample, leeway_of(progress));
    progress->out_of_room = !guarded && !repair(ws);
    if (progress->out_of_room)
        progress->failing_rows = greater(progress->failing_rows, 1);
    if (guarded || progress->out_of_room)
        excuse_wrong_rows(ws);
    if (ws->mapped_cost) {
        const struct measurement measurement = measure(ws, NO_SLOT, 0);
        ws->cost = measurement.cost;
        ws->price = measurement.price;
    }
}

/* Under guard, the child's record always holds the last circuit that passed, if only a screen. */
LANE_FN void evolve(struct workspace *ws, struct record parent, uint32_t *for_child,
                    uint32_t *for_epoch_best)
{
    const struct problem *problem = ws->problem;
    const struct job *job = ws->job;
    const bool whole = job->regime == REGIME_WHOLE;
    const uint32_t room = ws->slots - ws->first_gate;
    const struct record child =
        start_record(problem, for_child, parent.walker, room, whole ? 0 : ws->words);
    const struct record epoch_best = start_record(problem, for_epoch_best, parent.walker, room, 0);
    inherit_sample(problem, child, parent);
    struct progress progress = resume_progress(ws, child.walker);
    struct record kept = parent;
    bool needs_circuit = true, needs_sample = true, only_screened = false;
    uint32_t kept_cost = 0;
    NO_UNROLL
    for (bool first_round = true;; first_round = false) {
        const bool guarded = is_guarded(job, progress.proven);
        if (needs_circuit)
            load_circuit(ws, kept);
        if (needs_sample)
            settle_on_sample(ws, &progress,
                             whole ? in_device_memory(problem->whole) : child.sample);
        if (first_round) /* however costly the preparations, an epoch has some moves */
            ws->spent = lesser(ws->spent, ws->work / 2);
        const bool finished = ws->spent >= ws->work && !only_screened;
        if (guarded || finished) {
            store_circuit(ws, child);
            kept = child;
            kept_cost = circuit_cost(ws);
        }
        if (finished)
            break;
        /* A full check is only for a circuit that has passed a screen as it is. */
        const bool is_full_check = only_screened && full_check_is_due(ws, &progress.screening);
        if (is_full_check)
            progress.until_check = 0;
        const enum round_end end = make_moves(ws, &progress);
        needs_sample = !whole && (guarded || end != ROUND_OUT_OF_WORK);
        const bool screened = guarded && has_screens(ws);
        const bool is_screen = screened && !is_full_check;
        const bool passed = needs_sample ? examine(ws, &progress, child, is_screen)
                                         : whole && !progress.out_of_room;
        needs_circuit = guarded && !passed;
        progress.proven |= passed;
        only_screened = is_screen && (only_screened || passed);
        if (screened && !is_screen && !passed)
            kept = parent;
        if (has_screens(ws) && !is_screen && passed)
            ws->spent = greater(ws->spent, ws->work);
        if (passed && !is_screen && circuit_price(ws) < progress.bar) {
            progress.bar = circuit_price(ws);
            store_circuit(ws, epoch_best);
        }
    }
    save_progress(ws, &progress, kept_cost, child.walker);
}

HOT_FN uint32_t *child_words(const struct population *population, size_t index)
{
    return in_device_memory(population->next_records) + index * population->record_stride;
}

LANE_FN void rest_other_walkers(const struct population *population, const struct task *task)
{
    const size_t first = (size_t)task->island * population->size;
    const uint32_t words = record_layout(&population->problem, 0, 0).end;
    for (uint32_t walker = task->walkers; walker < population->size; walker++) {
        uint32_t *const record = child_words(population, first + walker);
        EACH_LANE (w, words)
            record[w] = 0;
        SOLO_STORE(((struct walker *)record)->fitness, RESTING);
    }
}

LANE_FN uint32_t *parent_words(const struct assignment *assignment)
{
    const struct population *population = assignment->population;
    const struct task *task = assignment->task;
    if (assignment->job->restart)
        return (uint32_t *)assignment->seeds + assignment->job->seed;
    const uint32_t *sums =
        in_device_memory(population->weights) + (size_t)task->island * population->size;
    return walker_words(population, task->island,
                        choose_parent(sums, population->size, assignment->walker, task->walkers,
                                      substream(task->stream, population->size)));
}

/* What a back end knows of a walker when it is compiled. */
struct known {
    bool may_be_numeric, may_have_mapped_cost;
    bool is_in_shared_memory; /* of a GPU that may use its tensor cores */
};

LANE_FN void evolve_walker(const struct assignment *assignment, struct known known,
                           uint32_t *metadata, uint32_t *columns)
{
    if (is_stopped(assignment->stop))
        return;
    const struct population *population = assignment->population;
    const struct task *task = assignment->task;
    struct workspace ws;
    ws.problem = &population->problem;
    ws.job = assignment->job;
    ws.numeric = known.may_be_numeric && ws.problem->numeric;
    ws.mapped_cost = known.may_have_mapped_cost && ws.job->mapped_cost;
    ws.on_tensor_cores = TENSOR_COUNTS && known.is_in_shared_memory;
    ws.stop = assignment->stop;
    ws.stream = substream(task->stream, assignment->walker);
    ws.spent = ws.cost = ws.price = 0;
    workspace_place(&ws, task, metadata, columns);
    if (assignment->walker == 0)
        rest_other_walkers(population, task);
    const size_t index = (size_t)task->island * population->size + assignment->walker;
    evolve(&ws, record_at(ws.problem, parent_words(assignment)), child_words(population, index),
           epoch_best_words(population, index));
}
