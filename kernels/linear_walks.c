#include "kernels/linear_walks.h"

#include "core/clock.h"
#include "core/memory.h"
#include "kernels/engine.h"

#include <stdlib.h>

enum { LEAST_ROOM = 24, ROOM_DIVISOR = 8 }; /* for the gates that a walk may add */

static uint32_t load_of(const struct circuit *circuit)
{
    uint32_t load = circuit->num_gates;
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        load += circuit->outputs[output] != 0;
    return load;
}

bool walk_accepts(const struct walk_rules *rules, const struct circuit *circuit)
{
    uint32_t inversions = 0;
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        inversions |= circuit->outputs[output];
    for (const struct gate *gate = circuit->gates; gate < circuit->gates + circuit->num_gates;
         gate++)
        inversions |= gate->a | gate->b | (gate->type != GATE_XOR);
    return !(inversions & 1) && load_of(circuit) <= MAX_LINEAR_LOAD &&
           (!rules->max_depth || circuit_depth(circuit, false) <= rules->max_depth);
}

/* Returns the words of all the records. */
static size_t plan_tasks(struct walk_launch *launch, struct walk_order *orders)
{
    const struct walk_rules *rules = &launch->rules;
    size_t words = 0;
    for (struct walk_order *order = orders; order < orders + launch->count; order++) {
        const uint32_t gates = order->circuit->num_gates;
        const uint32_t room = greater(rules->inputs, rules->outputs) + LEAST_ROOM;
        const uint32_t most_load = lesser(gates + room + (gates / ROOM_DIVISOR), MAX_LINEAR_LOAD);
        order->task.most_load = most_load;
        order->task.record_at = (uint32_t)words;
        words += walk_record_words(rules, most_load);
        launch->arena_words = greater(launch->arena_words, walk_layout(rules, most_load).words);
    }
    return words;
}

static void encode(const struct circuit *circuit, uint32_t *record)
{
    *record++ = linear_rank(circuit->num_gates, 0);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        *record++ = circuit->outputs[output] / 2;
    for (uint32_t g = 0; g < circuit->num_gates; g++)
        *record++ = operand_pair(circuit->gates[g].a / 2, circuit->gates[g].b / 2);
}

/* In one copy: the tasks, and then the records. */
static bool upload(struct backend *backend, const struct walk_order *orders, size_t words,
                   struct walk_launch *launch, struct error *err)
{
    if (words > UINT32_MAX)
        return fail(err, "too many circuits for one device; lower --islands or --population");
    const size_t size = (launch->count * sizeof *launch->tasks) + (words * sizeof(uint32_t));
    struct walk_task *tasks = allocate(size, 1);
#pragma omp parallel for num_threads(backend->host_threads)
    for (uint32_t i = 0; i < launch->count; i++) {
        tasks[i] = orders[i].task;
        encode(orders[i].circuit, (uint32_t *)(tasks + launch->count) + tasks[i].record_at);
    }
    const bool ok =
        buffer_upload(backend->engine, &backend->requests, tasks, size, err) &&
        buffer_reserve(backend->engine, &backend->answers, 2 * words * sizeof(uint32_t), err);
    free(tasks);
    if (!ok)
        return false;
    launch->tasks = backend->requests.bytes;
    launch->given = (const uint32_t *)(launch->tasks + launch->count);
    launch->results = backend->answers.bytes;
    return true;
}

static struct circuit decode(const struct walk_rules *rules, const uint32_t *record)
{
    struct circuit circuit = circuit_new(rules->inputs, rules->outputs);
    const uint32_t gates = gates_of_rank(*record++);
    for (unsigned output = 0; output < rules->outputs; output++)
        circuit.outputs[output] = 2 * *record++;
    circuit_reserve(&circuit, gates);
    for (uint32_t g = 0; g < gates; g++)
        circuit_add(&circuit, GATE_XOR, 2 * (record[g] & UINT16_MAX), 2 * (record[g] >> 16));
    return circuit;
}

static bool download(struct backend *backend, const struct walk_launch *launch, size_t words,
                     struct walk_order *orders, uint32_t to_beat, struct error *err)
{
    uint32_t *results = reallocate(NULL, 2 * words, sizeof *results);
    const bool ok =
        engine_copy(backend->engine, results, launch->results, 2 * words * sizeof *results, err);
#pragma omp parallel for num_threads(backend->host_threads)
    for (uint32_t i = 0; i < (ok ? launch->count : 0); i++) {
        const uint32_t *last = results + (2 * (size_t)orders[i].task.record_at);
        const uint32_t *best = last + walk_record_words(&launch->rules, orders[i].task.most_load);
        orders[i].last = decode(&launch->rules, last);
        orders[i].best_rank = *best;
        if (*best < to_beat)
            orders[i].best = decode(&launch->rules, best);
    }
    free(results);
    return ok;
}

enum outcome backend_walk(struct backend *backend, const struct walk_rules *rules,
                          struct walk_order *orders, size_t count, uint32_t to_beat,
                          const struct deadline *deadline, double *device_seconds,
                          struct error *err)
{
    if (!count)
        return OUTCOME_DONE;
    struct walk_launch launch = {.rules = *rules, .count = (uint32_t)count};
    const size_t words = plan_tasks(&launch, orders);
    if (!upload(backend, orders, words, &launch, err))
        return OUTCOME_FAILED;
    const double start = clock_seconds();
    const bool ok = backend->engine->walk(backend, &launch, deadline, err);
    *device_seconds += clock_seconds() - start;
    if (ok && deadline_passed(deadline))
        return OUTCOME_STOPPED;
    return ok && download(backend, &launch, words, orders, to_beat, err) ? OUTCOME_DONE
                                                                         : OUTCOME_FAILED;
}
