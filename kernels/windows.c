#include "kernels/windows.h"

#include "core/clock.h"
#include "core/memory.h"
#include "kernels/engine.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_SLOTS = 8, SLOT_STEP = 32 };

/* A launch as it is laid out on the host. */
struct plan {
    struct window_task *tasks;
    uint32_t *first_tasks; /* by order */
    size_t orders;
    uint32_t count, given_words, result_words, arena_words;
};

static struct record window_record(const struct window_task *task, uint32_t *words)
{
    const struct problem problem = {.inputs = task->inputs, .outputs = task->outputs};
    return record_with_room(&problem, words, task->slots - 1 - task->inputs, 0);
}

static void plan_order(struct plan *plan, const struct window_rules *rules,
                       const struct window_order *order)
{
    const struct circuit *circuit = order->circuit;
    const uint32_t first = circuit_first_gate(circuit), gates = circuit->num_gates;
    assert(circuit->ports.num_inputs <= MAX_WINDOW_INPUTS && gates <= MAX_WINDOW_GATES);
    struct window_task task = {.inputs = circuit->ports.num_inputs,
                               .outputs = circuit->ports.num_outputs,
                               .slots =
                                   round_up(first + gates + gates / 4 + SPARE_SLOTS, SLOT_STEP),
                               .work = order->work,
                               .temperature = order->temperature,
                               .circuit_at = plan->given_words};
    struct window_setting setting;
    set_window(&setting, rules, &task, rules->timed);
    const uint32_t words = record_layout(&setting.problem, task.slots - first, 0).end;
    task.times_at = task.circuit_at + words;
    plan->given_words = task.times_at + (rules->timed ? first + task.outputs : 0);
    plan->arena_words = greater(
        plan->arena_words,
        arena_layout(&setting.problem, &setting.job, &setting.task, ARENA_COLUMN_PADDING).end);
    for (uint32_t walker = 0; walker < order->walkers; walker++) {
        task.stream = substream(order->stream, walker);
        task.result_at = plan->result_words;
        plan->result_words += words;
        plan->tasks[plan->count++] = task;
    }
}

static struct plan plan_launch(const struct window_rules *rules, const struct window_order *orders,
                               size_t count)
{
    size_t tasks = 0;
    for (size_t i = 0; i < count; i++)
        tasks += orders[i].walkers;
    struct plan plan = {.tasks = allocate(tasks, sizeof *plan.tasks),
                        .first_tasks = allocate(count, sizeof *plan.first_tasks),
                        .orders = count};
    for (size_t i = 0; i < count; i++) {
        plan.first_tasks[i] = plan.count;
        plan_order(&plan, rules, orders + i);
    }
    return plan;
}

static void encode_window(const struct window_order *order, const struct window_task *task,
                          bool timed, uint32_t *given)
{
    const struct circuit *circuit = order->circuit;
    const struct record record = window_record(task, given + task->circuit_at);
    record.walker->gates = circuit->num_gates;
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        record.gates[g] = make_gate(gate.a, gate.b, gate.type == GATE_XOR);
    }
    memcpy(record.outputs, circuit->outputs, task->outputs * sizeof *record.outputs);
    if (timed)
        memcpy(given + task->times_at, order->times,
               (1 + task->inputs + task->outputs) * sizeof *given);
}

/* All in one copy: the rules, the tasks, and the circuits. */
static bool upload(struct backend *backend, const struct window_rules *rules,
                   const struct window_order *orders, const struct plan *plan,
                   struct window_launch *launch, struct error *err)
{
    const size_t tasks_at = sizeof *rules, given_at = tasks_at + plan->count * sizeof *plan->tasks;
    const size_t size = given_at + plan->given_words * sizeof(uint32_t);
    char *bytes = allocate(size, 1);
    memcpy(bytes, rules, sizeof *rules);
    memcpy(bytes + tasks_at, plan->tasks, given_at - tasks_at);
    for (size_t i = 0; i < plan->orders; i++)
        encode_window(orders + i, plan->tasks + plan->first_tasks[i], rules->timed,
                      (uint32_t *)(bytes + given_at));
    const bool ok = buffer_upload(backend->engine, &backend->requests, bytes, size, err) &&
                    buffer_reserve(backend->engine, &backend->answers,
                                   plan->result_words * sizeof(uint32_t), err);
    free(bytes);
    if (!ok)
        return false;
    char *placed = backend->requests.bytes;
    *launch = (struct window_launch){.rules = (const struct window_rules *)placed,
                                     .tasks = (const struct window_task *)(placed + tasks_at),
                                     .given = (uint32_t *)(placed + given_at),
                                     .results = backend->answers.bytes,
                                     .count = plan->count,
                                     .arena_words = plan->arena_words,
                                     .timed = rules->timed};
    return true;
}

/* Returns the moves that the order's walkers made. */
static uint64_t decode_best(const struct window_order *order, const struct window_task *tasks,
                            uint32_t *results)
{
    struct record best = window_record(tasks, results + tasks->result_at);
    uint64_t moves = 0;
    for (const struct window_task *task = tasks; task < tasks + order->walkers; task++) {
        const struct record record = window_record(task, results + task->result_at);
        moves += record.walker->moves;
        if (record.walker->fitness < best.walker->fitness)
            best = record;
    }
    if (best.walker->fitness == NO_PRICE)
        return moves;
    *order->result = circuit_new(tasks->inputs, tasks->outputs);
    const uint32_t gates = lesser(best.walker->gates, tasks->slots - 1 - tasks->inputs);
    circuit_reserve(order->result, gates);
    for (uint32_t g = 0; g < gates; g++)
        circuit_add(order->result, gate_is_xor(best.gates[g]) ? GATE_XOR : GATE_AND,
                    gate_a(best.gates[g]), gate_b(best.gates[g]));
    memcpy(order->result->outputs, best.outputs, tasks->outputs * sizeof *best.outputs);
    return moves;
}

static bool download(struct backend *backend, const struct window_order *orders,
                     const struct plan *plan, uint64_t *moves, struct error *err)
{
    uint32_t *results = reallocate(NULL, plan->result_words, sizeof *results);
    const bool ok = engine_copy(backend->engine, results, backend->answers.bytes,
                                plan->result_words * sizeof *results, err);
    uint64_t made = 0;
#pragma omp parallel for reduction(+ : made) num_threads(backend->host_threads)
    for (size_t i = 0; i < (ok ? plan->orders : 0); i++)
        made += decode_best(orders + i, plan->tasks + plan->first_tasks[i], results);
    *moves += made;
    free(results);
    return ok;
}

enum outcome backend_anneal(struct backend *backend, const struct window_rules *rules,
                            const struct window_order *orders, size_t count,
                            const struct deadline *deadline, struct window_effort *effort,
                            struct error *err)
{
    if (!count)
        return OUTCOME_DONE;
    const struct plan plan = plan_launch(rules, orders, count);
    struct window_launch launch;
    bool ok = upload(backend, rules, orders, &plan, &launch, err);
    const double start = clock_seconds();
    ok = ok && backend->engine->anneal(backend, &launch, deadline, err);
    effort->device_seconds += clock_seconds() - start;
    const bool stopped = deadline_passed(deadline);
    ok = ok && (stopped || download(backend, orders, &plan, &effort->moves, err));
    free(plan.tasks);
    free(plan.first_tasks);
    return !ok ? OUTCOME_FAILED : stopped ? OUTCOME_STOPPED : OUTCOME_DONE;
}
