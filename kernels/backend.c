#include "kernels/backend.h"

#include "core/memory.h"
#include "kernels/engine.h"
#include "kernels/operators/records.h"

#include <stdlib.h>

static const struct engine *engine_for(const struct device *device)
{
#ifdef EVOGATE_HAS_CUDA
    if (device->kind == DEVICE_CUDA)
        return &cuda_engine;
#endif
    (void)device;
    return &cpu_engine;
}

struct backend *backend_create(const struct device *device, struct error *err)
{
    struct backend *backend = allocate(1, sizeof *backend);
    backend->engine = engine_for(device);
    backend->device = *device;
    backend->host_threads = device_cpu(device->threads).threads;
    if (backend->engine->open(backend, err))
        return backend;
    backend_destroy(backend);
    return NULL;
}

void backend_destroy(struct backend *backend)
{
    if (!backend)
        return;
    for (uint32_t number = 0; number < backend->numbers; number++)
        backend_remove_population(backend, number);
    const struct buffer buffers[] = {backend->placed_populations, backend->requests,
                                     backend->answers, backend->mailbox, backend->sweep_arenas};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        backend->engine->release(buffers[i].bytes);
    backend->engine->close(backend);
    free(backend->populations);
    free(backend->holdings);
    free(backend);
}

static bool reserve_children(struct backend *backend, const struct job *job,
                             const struct task *task, struct error *err)
{
    const struct problem *problem = &backend->populations[task->population].problem;
    const struct record_layout child = record_layout(problem, task->slots - problem->inputs - 1,
                                                     job->regime == REGIME_WHOLE ? 0 : task->words);
    return reserve_records(backend, task->population, child.end, child.sample, err);
}

enum outcome backend_evolve(struct backend *backend, const struct orders *orders,
                            const struct deadline *deadline, struct error *err)
{
    for (const struct task *task = orders->tasks; task < orders->tasks + orders->num_tasks; task++)
        if (!reserve_children(backend, orders->jobs + task->job, task, err))
            return OUTCOME_FAILED;
    if (orders->num_tasks && !(place_populations(backend, err) &&
                               backend->engine->evolve(backend, orders, deadline, err)))
        return OUTCOME_FAILED;
    return deadline_passed(deadline) ? OUTCOME_STOPPED : OUTCOME_DONE;
}

bool backend_review(struct backend *backend, const struct task *tasks, size_t count,
                    struct summary *summaries, struct error *err)
{
    const struct engine *engine = backend->engine;
    const size_t bytes = count * sizeof *summaries;
    return !count ||
           (place_populations(backend, err) &&
            buffer_upload(engine, &backend->requests, tasks, count * sizeof *tasks, err) &&
            buffer_reserve(engine, &backend->answers, bytes, err) &&
            engine->review(backend, backend->requests.bytes, count, backend->answers.bytes, err) &&
            engine_copy(engine, summaries, backend->answers.bytes, bytes, err));
}

bool backend_prefix_sum(struct backend *backend, uint64_t *values, size_t count, struct error *err)
{
    const struct engine *engine = backend->engine;
    const size_t bytes = count * sizeof *values;
    return !count || (buffer_upload(engine, &backend->answers, values, bytes, err) &&
                      engine->prefix_sum(backend, backend->answers.bytes, count, err) &&
                      engine_copy(engine, values, backend->answers.bytes, bytes, err));
}

uint32_t *backend_mailbox(struct backend *backend, size_t words, struct error *err)
{
    return buffer_reserve(backend->engine, &backend->mailbox, words * sizeof(uint32_t), err)
               ? backend->mailbox.bytes
               : NULL;
}

bool backend_ship(struct backend *backend, enum ship_action action,
                  const struct shipment *shipments, size_t count, struct error *err)
{
    if (!count)
        return true;
    for (size_t i = 0; action == SHIP_UNPACK && i < count; i++)
        if (!reserve_records(backend, shipments[i].population, shipments[i].box_words, 0, err))
            return false;
    const struct engine *engine = backend->engine;
    struct buffer *requests = &backend->requests, *flag = &backend->answers;
    uint32_t damaged = false;
    return place_populations(backend, err) &&
           buffer_upload(engine, requests, shipments, count * sizeof *shipments, err) &&
           buffer_upload(engine, flag, &damaged, sizeof damaged, err) &&
           engine->ship(backend, action, requests->bytes, count, flag->bytes, err) &&
           engine_copy(engine, &damaged, flag->bytes, sizeof damaged, err) &&
           (!damaged || fail(err, "a circuit from another island arrived damaged"));
}

bool backend_read_mailbox(struct backend *backend, uint32_t *words, size_t count, struct error *err)
{
    return engine_copy(backend->engine, words, backend->mailbox.bytes, count * sizeof *words, err);
}

bool walker_record_is_valid(const struct problem *problem, const uint32_t *record, size_t size)
{
    return size <= UINT32_MAX && record_is_valid(problem, (uint32_t *)record, (uint32_t)size);
}
