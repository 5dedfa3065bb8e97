#include "kernels/cell_visits.h"

#include "core/clock.h"
#include "core/memory.h"
#include "kernels/engine.h"

#include <stdlib.h>
#include <string.h>

/* A launch as it is laid out on the host. */
struct plan {
    struct visit_task *tasks;
    size_t count;
    uint32_t given_words, result_words, arena_words, num_narrow;
};

struct packed_cell pack_cell(const struct technology *technology, const struct cell *cell)
{
    struct packed_cell packed = {cell->function, 0, technology_cost(technology, cell->type),
                                 technology_delay(technology, cell->type) << TYPE_BITS |
                                     cell->type};
    for (unsigned k = 0; k < cell->num_operands; k++)
        packed.operands = list_with(packed.operands, cell->operands[k]);
    return packed;
}

struct cell unpack_cell(const struct packed_cell *packed)
{
    struct cell cell = {.function = packed->function,
                        .num_operands = (uint16_t)list_length(packed->operands),
                        .type = packed->delay_and_type % (1 << TYPE_BITS)};
    for (unsigned k = 0; k < MAX_CELL_INPUTS; k++)
        cell.operands[k] = list_item(packed->operands, k);
    return cell;
}

static struct visit_task sized_task(const struct cell_kit *kit, const struct network *network,
                                    uint32_t words)
{
    const uint32_t spare = network->num_cells / 4 + 2 * most_new_cells(&kit->rules) + 6;
    return (struct visit_task){.inputs = network->num_inputs,
                               .outputs = network->num_outputs,
                               .slots = network_nodes(network) + spare,
                               .words = words};
}

bool visit_fits_host(const struct cell_kit *kit, const struct network *network)
{
    const struct visit_task task = sized_task(kit, network, 1);
    return task.slots <= MAX_CELL_SLOTS && task.outputs <= MAX_CELL_SLOTS &&
           network_measure(network, kit->technology).cost < UINT32_MAX / 4;
}

bool visit_fits(const struct cell_kit *kit, const struct network *network, uint32_t words)
{
    const struct visit_task task = sized_task(kit, network, words);
    return visit_fits_host(kit, network) && words <= MAX_VISIT_WORDS &&
           visit_layout(&task, kit->rules.most_inputs).end * sizeof(uint64_t) <=
               MAX_VISIT_ARENA_BYTES;
}

bool visit_fits_narrow(const struct cell_kit *kit, const struct network *network, uint32_t words,
                       uint32_t spare)
{
    return kit->narrow.least_cost && words == 1 && network->num_inputs >= NARROW_PINS &&
           network->num_outputs <= NARROW_NODES &&
           network_nodes(network) + spare <= MOST_NARROW_NODES;
}

static uint32_t take_words(uint32_t *total, uint32_t count)
{
    *total += count;
    return *total - count;
}

static uint32_t rows_words(const struct visit_task *task)
{
    return (task->inputs + 2 * task->outputs) * task->words;
}

static struct plan plan_launch(const struct cell_kit *kit, const struct visit_order *orders,
                               size_t count)
{
    /* No offset is 0, which stands for none. */
    struct plan plan = {allocate(count, sizeof *plan.tasks), count, .given_words = 1};
    for (size_t i = 0; i < count; i++) {
        const struct visit_order *order = orders + i;
        struct visit_task *task = plan.tasks + i;
        *task = sized_task(kit, order->network, order->rows->words);
        task->is_narrow = order->is_narrow;
        task->slots = order->is_narrow ? NARROW_NODES : task->slots;
        plan.num_narrow += order->is_narrow;
        task->moves = order->moves;
        task->first_temperature = order->first_temperature;
        task->last_temperature = lesser(order->last_temperature, order->first_temperature);
        task->stream = order->stream;
        task->record_at = take_words(&plan.given_words,
                                     cell_record_words(order->network->num_cells, task->outputs));
        task->rows_at = i && order->rows == order[-1].rows
                            ? task[-1].rows_at
                            : take_words(&plan.given_words, rows_words(task));
        if (order->times)
            task->times_at = take_words(&plan.given_words, (task->inputs + task->outputs) / 2 + 1);
        task->results_at = take_words(&plan.result_words, 2 * result_words(task));
        plan.arena_words =
            greater(plan.arena_words, visit_layout(task, kit->rules.most_inputs).end);
    }
    return plan;
}

static void encode(const struct cell_kit *kit, const struct visit_order *order,
                   const struct visit_task *task, uint64_t *given)
{
    const struct network *network = order->network;
    struct cell_record *record = (struct cell_record *)(given + task->record_at);
    record->cells = network->num_cells;
    for (uint32_t i = 0; i < network->num_cells; i++) {
        struct packed_cell *cell = record_cells(record) + i;
        *cell = pack_cell(kit->technology, network->cells + i);
        cell->cost += kit->rules.pin_cost * list_length(cell->operands);
    }
    memcpy(record_outputs(record), network->outputs, task->outputs * sizeof(uint32_t));
    if (task->rows_at > task->record_at)
        memcpy(given + task->rows_at, order->rows->columns, rows_words(task) * sizeof *given);
    if (order->times)
        memcpy(given + task->times_at, order->times,
               (1 + task->inputs + task->outputs) * sizeof *order->times);
}

static size_t in_whole_words(size_t bytes)
{
    return (bytes + 7) / 8 * 8;
}

/* All in one copy: the rules, the forms, the tasks, and the circuits with their rows. */
static bool upload(struct backend *backend, const struct cell_kit *kit,
                   const struct visit_order *orders, const struct plan *plan,
                   struct visit_launch *launch, struct error *err)
{
    const size_t forms_at = sizeof kit->rules;
    const size_t tasks_at =
        forms_at + kit->rules.first_form[MAX_CELL_INPUTS + 1] * sizeof *kit->forms;
    const size_t given_at = in_whole_words(tasks_at + plan->count * sizeof *plan->tasks);
    const size_t size = given_at + (plan->given_words + VECTOR_WORDS) * sizeof(uint64_t);
    char *bytes = allocate(size, 1);
    memcpy(bytes, &kit->rules, forms_at);
    if (kit->forms)
        memcpy(bytes + forms_at, kit->forms, tasks_at - forms_at);
    memcpy(bytes + tasks_at, plan->tasks, plan->count * sizeof *plan->tasks);
#pragma omp parallel for num_threads(backend->host_threads)
    for (size_t i = 0; i < plan->count; i++)
        encode(kit, orders + i, plan->tasks + i, (uint64_t *)(bytes + given_at));
    const bool ok = buffer_upload(backend->engine, &backend->requests, bytes, size, err) &&
                    buffer_reserve(backend->engine, &backend->answers,
                                   plan->result_words * sizeof(uint64_t), err);
    free(bytes);
    if (!ok)
        return false;
    char *placed = backend->requests.bytes;
    *launch = (struct visit_launch){.rules = (const struct cell_rules *)placed,
                                    .forms = (const struct form *)(placed + forms_at),
                                    .tasks = (const struct visit_task *)(placed + tasks_at),
                                    .given = (uint64_t *)(placed + given_at),
                                    .results = backend->answers.bytes,
                                    .count = (uint32_t)plan->count,
                                    .num_narrow = plan->num_narrow,
                                    .arena_words = plan->arena_words,
                                    .narrow = kit->narrow};
    return true;
}

static struct network decode(const struct visit_task *task, struct cell_record *record)
{
    struct network network = network_new(task->inputs, task->outputs);
    record->cells = lesser(record->cells, task->slots - task->inputs - 1);
    network.cells = reallocate(NULL, network.capacity = record->cells, sizeof *network.cells);
    for (uint32_t i = 0; i < record->cells; i++)
        network_add(&network, unpack_cell(record_cells(record) + i));
    memcpy(network.outputs, record_outputs(record), task->outputs * sizeof *network.outputs);
    return network;
}

static bool download(struct backend *backend, const struct visit_order *orders,
                     const struct plan *plan, struct error *err)
{
    uint64_t *results = reallocate(NULL, plan->result_words, sizeof *results);
    const bool ok = engine_copy(backend->engine, results, backend->answers.bytes,
                                plan->result_words * sizeof *results, err);
#pragma omp parallel for num_threads(backend->host_threads)
    for (size_t i = 0; i < (ok ? plan->count : 0); i++) {
        const struct visit_task *task = plan->tasks + i;
        struct cell_record *last = last_record(results, task), *best = best_record(results, task);
        if (orders[i].last)
            *orders[i].last = decode(task, last);
        if (orders[i].best)
            *orders[i].best = decode(task, last->rank == best->rank ? last : best);
    }
    free(results);
    return ok;
}

enum outcome backend_visit(struct backend *backend, const struct cell_kit *kit,
                           const struct visit_order *orders, size_t count,
                           const struct deadline *deadline, double *device_seconds,
                           struct error *err)
{
    if (!count)
        return OUTCOME_DONE;
    const struct plan plan = plan_launch(kit, orders, count);
    struct visit_launch launch;
    bool ok = upload(backend, kit, orders, &plan, &launch, err);
    const double start = clock_seconds();
    ok = ok && backend->engine->visit(backend, &launch, deadline, err);
    *device_seconds += clock_seconds() - start;
    const bool stopped = deadline_passed(deadline);
    ok = ok && (stopped || download(backend, orders, &plan, err));
    free(plan.tasks);
    return !ok ? OUTCOME_FAILED : stopped ? OUTCOME_STOPPED : OUTCOME_DONE;
}
