/* The CPU back end: a thread takes one walker at a time. */
#include "kernels/engine.h"

#include "core/memory.h"
#include "kernels/cpu/evolve.h"
#include "kernels/operators/select.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

struct cpu {
    evolve_function *evolve;
    struct buffer *arenas; /* one for each thread */
};

/* calloc, because the pages of a large population that are never used then cost nothing.
 * The byte before the block says how far it was moved to reach a cache line. */
static void *allocate_block(size_t bytes, struct error *err)
{
    uint8_t *start = calloc(1, bytes + CACHE_LINE);
    if (!start) {
        fail(err, "not enough memory for %zu MB more; lower --islands or --population",
             bytes >> 20);
        return NULL;
    }
    const size_t shift = CACHE_LINE - (uintptr_t)start % CACHE_LINE;
    start[shift - 1] = (uint8_t)shift;
    return start + shift;
}

static void release_block(void *block)
{
    uint8_t *bytes = block;
    if (bytes)
        free(bytes - bytes[-1]);
}

static bool copy(void *to, size_t to_stride, const void *from, size_t from_stride, size_t bytes,
                 size_t rows, struct error *err)
{
    (void)err;
    for (size_t row = 0; row < rows; row++)
        memcpy((char *)to + row * to_stride, (const char *)from + row * from_stride, bytes);
    return true;
}

static bool open_engine(struct backend *backend, struct error *err)
{
    (void)err;
    struct cpu *cpu = backend->own = allocate(1, sizeof *cpu);
    cpu->evolve = cpu_vector_unit().evolve;
    cpu->arenas = allocate(backend->device.threads, sizeof *cpu->arenas);
    return true;
}

static void close_engine(struct backend *backend)
{
    struct cpu *cpu = backend->own;
    for (unsigned thread = 0; thread < backend->device.threads; thread++)
        release_block(cpu->arenas[thread].bytes);
    free(cpu->arenas);
    free(cpu);
}

static bool evolve(struct backend *backend, const struct job *jobs, const struct task *tasks,
                   unsigned count, struct error *err)
{
    const struct cpu *cpu = backend->own;
    const uint32_t size = backend->population.size;
    const size_t walkers = (size_t)count * size;
    const unsigned threads =
        walkers < backend->device.threads ? (unsigned)walkers : backend->device.threads;
    size_t words = 0;
    for (const struct task *task = tasks; task < tasks + count; task++)
        words = greater(
            (uint32_t)words,
            arena_layout(&backend->problem, jobs + task->attempt, task, COLUMN_PADDING).end);
    for (unsigned thread = 0; thread < threads; thread++)
        if (!buffer_reserve(&cpu_engine, cpu->arenas + thread, words * sizeof(uint32_t), err))
            return false;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (size_t i = 0; i < walkers; i++) {
        const struct task *task = tasks + i / size;
        if (i % size < task->walkers)
            cpu->evolve(&backend->problem, &backend->population, jobs + task->attempt, task,
                        (uint32_t)(i % size), cpu->arenas[omp_get_thread_num()].bytes);
    }
    return true;
}

static bool review(struct backend *backend, const struct task *tasks, unsigned count,
                   struct error *err)
{
    (void)err;
    for (unsigned i = 0; i < count; i++)
        review_island(&backend->problem, &backend->population, tasks + i);
    return true;
}

static bool ship(struct backend *backend, const struct shipment *shipments, unsigned count,
                 bool unpack, bool *valid, struct error *err)
{
    (void)err;
    for (unsigned i = 0; i < count; i++)
        *valid &= ship_walker(&backend->problem, &backend->population, shipments + i, unpack,
                              backend->mailbox.bytes, backend->box_words);
    return true;
}

static bool weigh(struct backend *backend, const struct pressure *pressures,
                  const uint8_t *attempts, struct error *err)
{
    (void)err;
    const struct population *population = &backend->population;
    for (uint32_t island = 0; island < population->islands; island++)
        backend->weight_sums[island] =
            island_weight(pressures, attempts[island], population->summaries[island].fitness);
    return true;
}

/* Each thread sums a stretch, and then adds the stretches before it. */
static bool prefix_sum(struct backend *backend, uint64_t *values, size_t count, struct error *err)
{
    (void)err;
    enum { LEAST_STRETCH = 1 << 14 };
    const size_t parts = count < LEAST_STRETCH ? 1 : backend->device.threads;
    uint64_t *before = allocate(parts + 1, sizeof *before);
#pragma omp parallel for num_threads(parts)
    for (size_t part = 0; part < parts - 1; part++)
        for (size_t i = count * part / parts; i < count * (part + 1) / parts; i++)
            before[part + 1] += values[i];
    for (size_t part = 1; part < parts; part++)
        before[part] += before[part - 1];
#pragma omp parallel for num_threads(parts)
    for (size_t part = 0; part < parts; part++) {
        uint64_t sum = before[part];
        const size_t end = count * (part + 1) / parts;
        for (size_t i = count * part / parts; i < end; i++)
            values[i] = sum += values[i];
    }
    free(before);
    return true;
}

static bool count_offspring(struct backend *backend, uint64_t ranks_before, struct comb comb,
                            uint8_t *offspring, struct error *err)
{
    (void)err;
    for (uint32_t island = 0; island < backend->population.islands; island++)
        offspring[island] = island_offspring(backend->weight_sums, island, ranks_before, comb);
    return true;
}

const struct engine cpu_engine = {allocate_block, release_block, copy,           open_engine,
                                  close_engine,   evolve,        review,         ship,
                                  weigh,          prefix_sum,    count_offspring};

bool walker_record_is_valid(const struct problem *problem, const uint32_t *record, size_t size)
{
    return size <= UINT32_MAX && record_is_valid(problem, (uint32_t *)record, (uint32_t)size);
}
