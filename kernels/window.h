/* Windows as the kernels see them: small circuits that are annealed on all their rows, each by one
 * or more walkers. A window's circuit, and each walker's result, is a record with no sample. */
#pragma once
#include "kernels/arena.h"
#include "kernels/walker.h"

enum { MAX_WINDOW_INPUTS = 12, MAX_WINDOW_GATES = 400, GROUP_INPUTS = 8 };

/* What the windows of one launch have in common. */
struct window_rules {
    struct library library; /* with free inverters */
    bool use_xor;
    bool timed; /* each window has times; see problem.times */
    uint32_t penalty_cost, least_cost;
    uint32_t last_temperature;
    uint64_t mix;
};

/* One walker's part. Offsets are in words. */
struct window_task {
    uint32_t inputs, outputs, slots;
    uint32_t work, temperature;
    struct stream stream;
    uint32_t circuit_at, times_at, result_at;
};

/* All pointers are the device's. */
struct window_launch {
    const struct window_rules *rules;
    const struct window_task *tasks;
    uint32_t *given, *results;
    uint32_t count;
    uint32_t arena_words; /* of the largest task */
    bool timed;
};

/* A window in the terms of the operators. */
struct window_setting {
    struct problem problem;
    struct job job;
    struct task task;
};

PORTABLE void set_window(struct window_setting *setting, const struct window_rules *rules,
                         const struct window_task *task, bool timed)
{
    const struct mapping and_gate = rules->library.mappings[0][0][0];
    const struct mapping xor_gate = rules->library.mappings[1][0][0];
    setting->problem.inputs = task->inputs;
    setting->problem.outputs = setting->problem.sign_output = task->outputs;
    setting->problem.and_price = and_gate.price;
    setting->problem.xor_price = xor_gate.price;
    setting->problem.numeric = false;
    setting->problem.ceiling_columns = 0;
    setting->problem.block_words = 0;
    setting->problem.library = &rules->library;
    setting->job.regime = REGIME_WHOLE;
    setting->job.and_cost = greater(and_gate.cost, rules->least_cost);
    setting->job.xor_cost = greater(xor_gate.cost, rules->least_cost);
    setting->job.least_cost = rules->least_cost;
    setting->job.inverter_cost = 0;
    setting->job.temperature = task->temperature;
    setting->job.mix = rules->mix;
    setting->job.max_depth = setting->job.max_ands = setting->job.max_and_depth = 0;
    setting->job.penalty_cost = rules->penalty_cost;
    setting->job.use_xor = rules->use_xor;
    setting->job.mapped_cost = timed;
    setting->task.slots = task->slots;
    setting->task.words = GROUP_WORDS << (greater(task->inputs, GROUP_INPUTS) - GROUP_INPUTS);
    setting->task.work = task->work;
}
