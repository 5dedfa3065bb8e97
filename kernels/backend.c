#include "core/memory.h"
#include "kernels/engine.h"

#include <stdlib.h>

const struct engine *engine_for(const struct device *device)
{
#ifdef EVOGATE_HAS_CUDA
    if (device->kind == DEVICE_CUDA)
        return &cuda_engine;
#endif
    (void)device;
    return &cpu_engine;
}

bool engine_copy(const struct engine *engine, void *to, const void *from, size_t bytes,
                 struct error *err)
{
    return !bytes || engine->copy(to, bytes, from, bytes, bytes, 1, err);
}

bool buffer_reserve(const struct engine *engine, struct buffer *buffer, size_t size,
                    struct error *err)
{
    if (buffer->bytes && size <= buffer->size)
        return true;
    engine->release(buffer->bytes);
    buffer->size = size + size / 4;
    buffer->bytes = engine->allocate(buffer->size, err);
    return buffer->bytes != NULL;
}

/* Does nothing once `ok` is false, so that a run of these needs one test. */
static void *place(const struct engine *engine, const void *contents, size_t count, size_t size,
                   bool *ok, struct error *err)
{
    void *block = *ok ? engine->allocate(count * size, err) : NULL;
    *ok = block && (!contents || engine_copy(engine, block, contents, count * size, err));
    return block;
}

static bool place_problem(struct backend *backend, const struct problem *host, struct error *err)
{
    const struct engine *engine = backend->engine;
    struct problem *problem = &backend->problem;
    const size_t word = sizeof(uint32_t), table_words = (size_t)host->blocks * host->block_words;
    bool ok = true;
    *problem = *host;
    problem->table = place(engine, host->table, table_columns(host) * table_words, word, &ok, err);
    problem->block_order = place(engine, host->block_order, host->blocks, word, &ok, err);
    if (host->sensitivity)
        problem->sensitivity =
            place(engine, host->sensitivity, SENSITIVITY_BITS * table_words, word, &ok, err);
    problem->whole = place(engine, host->whole, (size_t)sample_columns(host) * host->whole_words,
                           word, &ok, err);
    problem->library = place(engine, host->library, 1, sizeof *host->library, &ok, err);
    return ok;
}

static bool place_population(struct backend *backend, unsigned islands, unsigned size,
                             struct error *err)
{
    const struct engine *engine = backend->engine;
    struct population *population = &backend->population;
    const size_t word = sizeof(uint32_t), walkers = (size_t)islands * size;
    const uint32_t stride = max_record_words(&backend->problem);
    bool ok = true;
    population->islands = islands;
    population->size = size;
    population->record_stride = stride;
    population->epoch_best_stride = max_epoch_best_words(&backend->problem);
    population->records = place(engine, NULL, walkers * stride, word, &ok, err);
    population->next_records = place(engine, NULL, walkers * stride, word, &ok, err);
    population->epoch_bests =
        place(engine, NULL, walkers * population->epoch_best_stride, word, &ok, err);
    population->seeds = place(engine, NULL, (size_t)MAX_ATTEMPTS * stride, word, &ok, err);
    population->weights = place(engine, NULL, walkers, word, &ok, err);
    population->ranking = place(engine, NULL, walkers, word, &ok, err);
    population->summaries = place(engine, NULL, islands, sizeof(struct summary), &ok, err);
    backend->weight_sums = place(engine, NULL, islands, sizeof(uint64_t), &ok, err);
    return ok;
}

struct backend *backend_create(const struct device *device, const struct problem *problem,
                               unsigned islands, unsigned population, struct error *err)
{
    struct backend *backend = allocate(1, sizeof *backend);
    backend->engine = engine_for(device);
    backend->device = *device;
    if (backend->engine->open(backend, err) && place_problem(backend, problem, err) &&
        place_population(backend, islands, population, err))
        return backend;
    backend_destroy(backend);
    return NULL;
}

void backend_destroy(struct backend *backend)
{
    if (!backend)
        return;
    const struct problem *problem = &backend->problem;
    const struct population *population = &backend->population;
    const void *const blocks[] = {
        problem->table,          problem->block_order,  problem->whole,
        problem->library,        population->records,   population->next_records,
        population->epoch_bests, population->seeds,     population->weights,
        population->ranking,     population->summaries, backend->weight_sums,
        backend->mailbox.bytes,  problem->sensitivity};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        backend->engine->release((void *)blocks[i]);
    backend->engine->close(backend);
    free(backend);
}

static bool write_record(struct backend *backend, uint32_t *records, size_t index,
                         const uint32_t *record, struct error *err)
{
    const size_t words = record_words(&backend->problem, (const struct walker *)record);
    return engine_copy(backend->engine, records + index * backend->population.record_stride, record,
                       words * sizeof *record, err);
}

bool backend_write_seed(struct backend *backend, unsigned attempt, const uint32_t *record,
                        struct error *err)
{
    return write_record(backend, backend->population.seeds, attempt, record, err);
}

bool backend_evolve(struct backend *backend, const struct job *jobs, const struct task *tasks,
                    unsigned count, struct error *err)
{
    struct population *population = &backend->population;
    if (count && !backend->engine->evolve(backend, jobs, tasks, count, err))
        return false;
    uint32_t *const evolved = population->next_records;
    population->next_records = population->records;
    population->records = evolved;
    return true;
}

bool backend_review(struct backend *backend, const struct task *tasks, unsigned count,
                    struct summary *summaries, struct error *err)
{
    const struct population *population = &backend->population;
    return !count || (backend->engine->review(backend, tasks, count, err) &&
                      engine_copy(backend->engine, summaries, population->summaries,
                                  population->islands * sizeof *summaries, err));
}

bool backend_weigh(struct backend *backend, const struct pressure *pressures,
                   const uint8_t *attempts, uint64_t *total, struct error *err)
{
    const struct engine *engine = backend->engine;
    const size_t islands = backend->population.islands;
    *total = 0;
    return !islands ||
           (engine->weigh(backend, pressures, attempts, err) &&
            engine->prefix_sum(backend, backend->weight_sums, islands, err) &&
            engine_copy(engine, total, backend->weight_sums + islands - 1, sizeof *total, err));
}

bool backend_count_offspring(struct backend *backend, uint64_t ranks_before, struct comb comb,
                             uint8_t *offspring, struct error *err)
{
    return !backend->population.islands ||
           backend->engine->count_offspring(backend, ranks_before, comb, offspring, err);
}

uint32_t *backend_mailbox(struct backend *backend, size_t boxes, uint32_t box_words,
                          struct error *err)
{
    backend->box_words = box_words;
    return buffer_reserve(backend->engine, &backend->mailbox, boxes * box_words * sizeof(uint32_t),
                          err)
               ? backend->mailbox.bytes
               : NULL;
}

bool backend_pack(struct backend *backend, const struct shipment *shipments, unsigned count,
                  struct error *err)
{
    bool valid = true;
    return !count || backend->engine->ship(backend, shipments, count, false, &valid, err);
}

bool backend_unpack(struct backend *backend, const struct shipment *shipments, unsigned count,
                    struct error *err)
{
    bool valid = true;
    if (count && !backend->engine->ship(backend, shipments, count, true, &valid, err))
        return false;
    return valid || fail(err, "a circuit from another island arrived damaged");
}

bool backend_read_epoch_best(struct backend *backend, size_t walker, uint32_t *record,
                             struct error *err)
{
    const struct population *population = &backend->population;
    return engine_copy(backend->engine, record,
                       population->epoch_bests + walker * population->epoch_best_stride,
                       population->epoch_best_stride * sizeof *record, err);
}

bool backend_read_walkers(struct backend *backend, size_t first, size_t count, uint32_t words,
                          uint32_t *records, struct error *err)
{
    const size_t stride = backend->population.record_stride, bytes = words * sizeof *records;
    return !count ||
           backend->engine->copy(records, bytes, backend->population.records + first * stride,
                                 stride * sizeof *records, bytes, count, err);
}

bool backend_write_walker(struct backend *backend, size_t walker, const uint32_t *record,
                          struct error *err)
{
    return write_record(backend, backend->population.records, walker, record, err);
}
