#include "kernels/residents.h"

#include "core/memory.h"
#include "kernels/engine.h"

#include <assert.h>
#include <stdlib.h>

enum { ALIGNMENT = 128, LARGE_PART = 1 << 20 };

/* A stretch of the fixed block; with no contents it starts as zeros. */
struct part {
    const void *contents;
    size_t bytes;
    char *placed;
};

static size_t aligned(size_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static bool is_borrowed(const struct engine *engine, const struct part *part)
{
    return engine == &cpu_engine && part->contents && part->bytes >= LARGE_PART;
}

/* One allocation for all, since a batch may replace thousands of populations a second. */
static bool place_parts(const struct engine *engine, struct part *parts, size_t count,
                        struct buffer *block, struct error *err)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += is_borrowed(engine, parts + i) ? 0 : aligned(parts[i].bytes);
    *block = (struct buffer){engine->allocate(size, err), size};
    char *next = block->bytes;
    for (struct part *part = parts; next && part < parts + count; part++) {
        if (is_borrowed(engine, part)) {
            part->placed = (char *)part->contents;
            continue;
        }
        if (part->contents && !engine_copy(engine, next, part->contents, part->bytes, err))
            return false;
        part->placed = next;
        next += aligned(part->bytes);
    }
    return next != NULL;
}

static bool place_problem(const struct engine *engine, struct population *population,
                          struct buffer *block, struct error *err)
{
    struct problem *problem = &population->problem;
    const size_t word = sizeof(uint32_t), column = word * problem->blocks * problem->block_words;
    const size_t walkers = (size_t)population->islands * population->size;
    enum { TABLE, ORDER, SENSITIVITY, WHOLE, LIBRARY, WEIGHTS, RANKING, PARTS };
    struct part parts[PARTS] = {
        [TABLE] = {problem->table, table_columns(problem) * column},
        [ORDER] = {problem->block_order, word * problem->blocks},
        [SENSITIVITY] = {problem->sensitivity,
                         problem->sensitivity ? SENSITIVITY_BITS * column : 0},
        [WHOLE] = {problem->whole, word * sample_columns(problem) * problem->whole_words},
        [LIBRARY] = {problem->library, sizeof *problem->library},
        [WEIGHTS] = {NULL, word * walkers},
        [RANKING] = {NULL, word * walkers}};
    if (!place_parts(engine, parts, PARTS, block, err))
        return false;
    problem->table = (uint32_t *)parts[TABLE].placed;
    problem->block_order = (uint32_t *)parts[ORDER].placed;
    problem->sensitivity = problem->sensitivity ? (uint32_t *)parts[SENSITIVITY].placed : NULL;
    problem->whole = (uint32_t *)parts[WHOLE].placed;
    problem->library = (struct library *)parts[LIBRARY].placed;
    population->weights = (uint32_t *)parts[WEIGHTS].placed;
    population->ranking = (uint32_t *)parts[RANKING].placed;
    return true;
}

static uint32_t take_number(struct backend *backend)
{
    while (backend->first_free < backend->numbers &&
           backend->holdings[backend->first_free].fixed.bytes)
        backend->first_free++;
    if (backend->first_free == backend->numbers) {
        backend->numbers++;
        backend->populations =
            reallocate(backend->populations, backend->numbers, sizeof *backend->populations);
        backend->holdings =
            reallocate(backend->holdings, backend->numbers, sizeof *backend->holdings);
    }
    return backend->first_free;
}

bool backend_add_population(struct backend *backend, const struct problem *problem,
                            unsigned islands, unsigned size, uint32_t *number, struct error *err)
{
    const uint32_t taken = take_number(backend);
    struct population *population = backend->populations + taken;
    *population = (struct population){.problem = *problem, .islands = islands, .size = size};
    backend->holdings[taken] = (struct holding){0};
    backend->populations_changed = true;
    if (!place_problem(backend->engine, population, &backend->holdings[taken].fixed, err)) {
        backend_remove_population(backend, taken);
        return false;
    }
    *number = taken;
    return true;
}

void backend_remove_population(struct backend *backend, uint32_t number)
{
    assert(number < backend->numbers);
    struct holding *holding = backend->holdings + number;
    backend->engine->release(holding->fixed.bytes);
    backend->engine->release(holding->records.bytes);
    *holding = (struct holding){0};
    backend->first_free = lesser(backend->first_free, number);
}

size_t backend_population_bytes(const struct backend *backend)
{
    size_t bytes = 0;
    for (uint32_t number = 0; number < backend->numbers; number++)
        bytes += backend->holdings[number].fixed.size + backend->holdings[number].records.size;
    return bytes;
}

/* Generously, because a GPU is slow to allocate. */
static uint32_t grown_stride(uint32_t stride, uint32_t needed)
{
    return needed <= stride ? stride : round_up(needed + needed / 2, GROUP_WORDS);
}

bool reserve_records(struct backend *backend, uint32_t number, uint32_t record_words,
                     uint32_t epoch_best_words, struct error *err)
{
    assert(number < backend->numbers && backend->holdings[number].fixed.bytes);
    struct population *population = backend->populations + number;
    if (record_words <= population->record_stride &&
        epoch_best_words <= population->epoch_best_stride)
        return true;
    const struct engine *engine = backend->engine;
    const size_t word = sizeof(uint32_t), walkers = (size_t)population->islands * population->size;
    const size_t old_bytes = word * population->record_stride;
    const uint32_t stride = grown_stride(population->record_stride, record_words);
    const uint32_t best_stride = grown_stride(population->epoch_best_stride, epoch_best_words);
    const size_t size = word * walkers * (2 * (size_t)stride + best_stride);
    uint32_t *records = engine->allocate(size, err);
    if (!records || (old_bytes && !engine->copy(records, word * stride, population->records,
                                                old_bytes, old_bytes, walkers, err))) {
        engine->release(records);
        return false;
    }
    engine->release(backend->holdings[number].records.bytes);
    backend->holdings[number].records = (struct buffer){records, size};
    population->record_stride = stride;
    population->epoch_best_stride = best_stride;
    population->records = records;
    population->next_records = records + walkers * stride;
    population->epoch_bests = records + 2 * walkers * stride;
    backend->populations_changed = true;
    return true;
}

bool place_populations(struct backend *backend, struct error *err)
{
    if (backend->populations_changed &&
        !buffer_upload(backend->engine, &backend->placed_populations, backend->populations,
                       backend->numbers * sizeof *backend->populations, err))
        return false;
    backend->populations_changed = false;
    return true;
}

void backend_keep_epoch(struct backend *backend)
{
    for (uint32_t number = 0; number < backend->numbers; number++) {
        struct population *population = backend->populations + number;
        uint32_t *const children = population->next_records;
        population->next_records = population->records;
        population->records = children;
    }
    backend->populations_changed = true;
}

bool backend_read_walkers(struct backend *backend, uint32_t number, uint32_t words,
                          uint32_t *records, struct error *err)
{
    const struct population *population = backend->populations + number;
    const size_t walkers = (size_t)population->islands * population->size;
    const size_t bytes = words * sizeof *records;
    assert(words <= population->record_stride);
    return !walkers || !words ||
           backend->engine->copy(records, bytes, population->records,
                                 population->record_stride * sizeof *records, bytes, walkers, err);
}

bool backend_write_walkers(struct backend *backend, uint32_t number, uint32_t words,
                           const uint32_t *records, struct error *err)
{
    const struct population *population = backend->populations + number;
    const size_t walkers = (size_t)population->islands * population->size;
    const size_t bytes = words * sizeof *records;
    return !walkers || !words ||
           (reserve_records(backend, number, words, 0, err) &&
            backend->engine->copy(population->records, population->record_stride * sizeof *records,
                                  records, bytes, bytes, walkers, err));
}
