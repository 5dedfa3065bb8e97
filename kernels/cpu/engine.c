/* The CPU back end: a thread takes one walker at a time. */
#include "kernels/cpu/engine.h"

#include "core/memory.h"
#include "kernels/cells/layout.h"
#include "kernels/linear/layout.h"
#include "kernels/operators/assignment.h"
#include "kernels/operators/select.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* The pages of a large population that are never used cost nothing, as calloc leaves them alone.
 * The byte before the block says how far it was moved to reach a cache line. */
static void *allocate_block(size_t bytes, struct error *err)
{
    uint8_t *start = try_allocate(1, bytes + CACHE_LINE);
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
    cpu->unit = cpu_vector_unit();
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

static unsigned threads_for(const struct backend *backend, size_t items)
{
    return items < backend->device.threads ? (unsigned)items : backend->device.threads;
}

/* One for each walker that works. Also gives the words of the largest arena. */
static struct assignment *list_assignments(const struct backend *backend,
                                           const struct orders *orders, stop_signal stop,
                                           size_t *count, uint32_t *arena_words)
{
    const struct task *const end = orders->tasks + orders->num_tasks;
    for (const struct task *task = orders->tasks; task < end; task++)
        *count += task->walkers;
    struct assignment *assignments = allocate(*count, sizeof *assignments), *next = assignments;
    for (const struct task *task = orders->tasks; task < end; task++) {
        const struct population *population = backend->populations + task->population;
        const struct job *job = orders->jobs + task->job;
        *arena_words = greater(*arena_words,
                               arena_layout(&population->problem, job, task, COLUMN_PADDING).end);
        for (uint32_t walker = 0; walker < task->walkers; walker++)
            *next++ = (struct assignment){population, job, task, orders->seeds, walker, stop};
    }
    return assignments;
}

static bool reserve_arenas(const struct cpu *cpu, unsigned threads, uint32_t words,
                           struct error *err)
{
    bool ok = true;
    for (unsigned thread = 0; ok && thread < threads; thread++)
        ok = buffer_reserve(&cpu_engine, cpu->arenas + thread, words * sizeof(uint32_t), err);
    return ok;
}

static bool evolve(struct backend *backend, const struct orders *orders,
                   const struct deadline *deadline, struct error *err)
{
    const struct cpu *cpu = backend->own;
    size_t count = 0;
    uint32_t words = 0;
    struct assignment *assignments = list_assignments(backend, orders, deadline, &count, &words);
    const unsigned threads = threads_for(backend, count);
    const bool ok = reserve_arenas(cpu, threads, words, err);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (size_t i = 0; i < (ok ? count : 0); i++)
        cpu->unit.evolve(assignments + i, cpu->arenas[omp_get_thread_num()].bytes);
    free(assignments);
    return ok;
}

static bool anneal(struct backend *backend, const struct window_launch *launch,
                   const struct deadline *deadline, struct error *err)
{
    const struct cpu *cpu = backend->own;
    const unsigned threads = threads_for(backend, launch->count);
    if (!reserve_arenas(cpu, threads, launch->arena_words, err))
        return false;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint32_t i = 0; i < launch->count; i++)
        if (!deadline_passed(deadline))
            cpu->unit.anneal(launch, i, cpu->arenas[omp_get_thread_num()].bytes);
    return true;
}

static bool visit(struct backend *backend, const struct visit_launch *launch,
                  const struct deadline *deadline, struct error *err)
{
    const struct cpu *cpu = backend->own;
    const unsigned threads = threads_for(backend, launch->count);
    if (!reserve_arenas(cpu, threads, 2 * launch->arena_words, err))
        return false;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint32_t i = 0; i < launch->count; i++)
        if (!deadline_passed(deadline))
            cpu->unit.visit(launch, i, deadline, cpu->arenas[omp_get_thread_num()].bytes);
    return true;
}

static bool walk(struct backend *backend, const struct walk_launch *launch,
                 const struct deadline *deadline, struct error *err)
{
    const struct cpu *cpu = backend->own;
    const unsigned threads = threads_for(backend, launch->count);
    if (!reserve_arenas(cpu, threads, 2 * launch->arena_words, err))
        return false;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint32_t i = 0; i < launch->count; i++)
        cpu->unit.walk(launch, i, deadline, cpu->arenas[omp_get_thread_num()].bytes);
    return true;
}

static bool review(struct backend *backend, const struct task *tasks, size_t count,
                   struct summary *summaries, struct error *err)
{
    (void)err;
    for (size_t i = 0; i < count; i++)
        review_island(backend->populations + tasks[i].population, tasks + i, summaries + i);
    return true;
}

static bool ship(struct backend *backend, enum ship_action action, const struct shipment *shipments,
                 size_t count, uint32_t *damaged, struct error *err)
{
    (void)err;
    for (size_t i = 0; i < count; i++)
        *damaged |= !ship_record(backend->populations + shipments[i].population, action,
                                 shipments + i, backend->mailbox.bytes);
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

const struct engine cpu_engine = {
    allocate_block, release_block,      copy,      open_engine, close_engine, evolve, review, ship,
    prefix_sum,     cpu_sweeps_at_once, cpu_sweep, anneal,      visit,        walk};
