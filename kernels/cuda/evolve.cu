/* An epoch on the GPU: a warp for each walker, with its arena in shared memory where it fits. */
#include "kernels/cuda/engine.h"
#include "kernels/operators/evolve.h"

#include <stdlib.h>
#include <string.h>

enum { WARPS_A_MULTIPROCESSOR = 12 }; /* leaves each thread 168 registers */

struct epoch {
    struct problem problem;
    struct population population;
    struct job jobs[MAX_TRIBES];
};

/* Where a walker's arena is, which decides the kernel. The slowest are launched first. */
enum home { HOME_GLOBAL, HOME_SPLIT, HOME_SHARED, HOME_SHARED_PLAIN };

struct placed_task {
    struct task task;
    enum home home;
    size_t shared_bytes, global_bytes;
};

extern __shared__ uint4 shared_arena[];

/* Knowing that every pointer is to shared memory, and that the goal is plain, makes this faster. */
static __global__ void __launch_bounds__(LANES, WARPS_A_MULTIPROCESSOR)
    plain_kernel(const __grid_constant__ struct epoch epoch, const struct task *tasks)
{
    const struct task task = tasks[blockIdx.x];
    const struct job *job = epoch.jobs + task.tribe;
    uint32_t *const books = (uint32_t *)shared_arena;
    evolve_walker(&epoch.problem, &epoch.population, job, &task, blockIdx.y, false, books,
                  books + arena_layout(&epoch.problem, job, &task, COLUMN_PADDING).bounds);
}

static __global__ void __launch_bounds__(LANES, WARPS_A_MULTIPROCESSOR)
    general_kernel(const __grid_constant__ struct epoch epoch, const struct task *tasks,
                   enum home home, char *arenas, size_t arena_bytes, uint32_t first_walker)
{
    const struct task task = tasks[blockIdx.x];
    const struct job *job = epoch.jobs + task.tribe;
    uint32_t *const global =
        (uint32_t *)(arenas + ((size_t)blockIdx.x * gridDim.y + blockIdx.y) * arena_bytes);
    uint32_t *const books = home == HOME_GLOBAL ? global : (uint32_t *)shared_arena;
    uint32_t *const columns =
        home == HOME_SPLIT
            ? global
            : books + arena_layout(&epoch.problem, job, &task, COLUMN_PADDING).bounds;
    evolve_walker(&epoch.problem, &epoch.population, job, &task, first_walker + blockIdx.y, true,
                  books, columns);
}

cudaError_t cuda_find_kernels(void)
{
    cudaFuncAttributes attributes;
    return cudaFuncGetAttributes(&attributes, plain_kernel);
}

/* Kernels share a multiprocessor only if they divide its memory in the same way. */
bool cuda_prepare_evolve(const struct gpu *gpu, struct error *err)
{
    const void *const kernels[] = {(const void *)plain_kernel, (const void *)general_kernel};
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        if (!CHECKED(cudaFuncSetAttribute(kernels[i], cudaFuncAttributeMaxDynamicSharedMemorySize,
                                          (int)gpu->most_shared_bytes)) ||
            !CHECKED(cudaFuncSetAttribute(kernels[i],
                                          cudaFuncAttributePreferredSharedMemoryCarveout,
                                          cudaSharedmemCarveoutMaxShared)))
            return false;
    return true;
}

static struct placed_task place_task(const struct backend *backend, const struct job *job,
                                     const struct task *task)
{
    const size_t most_shared = ((const struct gpu *)backend->own)->most_shared_bytes;
    const struct arena_layout at = arena_layout(&backend->problem, job, task, COLUMN_PADDING);
    const size_t all = sizeof(uint32_t) * at.end, books = sizeof(uint32_t) * at.bounds;
    if (all <= most_shared && all <= MOST_SHARED_ARENA_BYTES)
        return {*task, backend->problem.numeric || job->shaped ? HOME_SHARED : HOME_SHARED_PLAIN,
                all, 0};
    if (books <= most_shared && books <= MOST_SHARED_ARENA_BYTES)
        return {*task, HOME_SPLIT, books, all - books};
    return {*task, HOME_GLOBAL, 0, all};
}

static int slowest_first(const void *left, const void *right)
{
    const struct placed_task *a = (const struct placed_task *)left;
    const struct placed_task *b = (const struct placed_task *)right;
    if (a->home != b->home)
        return (int)a->home - (int)b->home;
    return (a->shared_bytes < b->shared_bytes) - (a->shared_bytes > b->shared_bytes);
}

/* Tasks that are launched together, and so all get the room of the largest. */
struct batch {
    unsigned first, count;
    enum home home;
    size_t shared_bytes, global_bytes;
};

static struct batch next_batch(const struct placed_task *placed, unsigned first, unsigned count)
{
    struct batch batch = {first, 0, placed[first].home, placed[first].shared_bytes, 0};
    for (const struct placed_task *task = placed + first;
         task < placed + count && task->home == batch.home &&
         4 * task->shared_bytes >= 3 * batch.shared_bytes;
         task++, batch.count++)
        if (task->global_bytes > batch.global_bytes)
            batch.global_bytes = task->global_bytes;
    return batch;
}

/* How many of the batch's walkers get an arena at once, if `batches` share the global memory. */
static size_t arenas_at_once(const struct backend *backend, const struct batch *batch,
                             unsigned batches)
{
    const size_t walkers = (size_t)batch->count * backend->population.size;
    if (!batch->global_bytes)
        return walkers;
    const size_t room = ((const struct gpu *)backend->own)->most_arena_bytes / batches;
    const size_t fitting = room > batch->global_bytes ? room / batch->global_bytes : 1;
    return fitting < walkers ? fitting : walkers;
}

/* Launches on one stream follow each other, so they can use the same arenas. */
static bool launch_batch(const struct epoch *epoch, const struct task *tasks,
                         const struct batch *batch, char *arenas, size_t at_once,
                         cudaStream_t stream, struct error *err)
{
    const unsigned size = epoch->population.size;
    const unsigned walkers = at_once < size ? (unsigned)at_once : size;
    const unsigned islands = (unsigned)(at_once / walkers);
    for (unsigned island = 0; island < batch->count; island += islands)
        for (unsigned walker = 0; walker < size; walker += walkers) {
            const dim3 grid(lesser(islands, batch->count - island), lesser(walkers, size - walker));
            const struct task *first = tasks + batch->first + island;
            if (batch->home == HOME_SHARED_PLAIN)
                plain_kernel<<<grid, LANES, batch->shared_bytes, stream>>>(*epoch, first);
            else
                general_kernel<<<grid, LANES, batch->shared_bytes, stream>>>(
                    *epoch, first, batch->home, arenas, batch->global_bytes, walker);
            if (!CHECKED(cudaGetLastError()))
                return false;
        }
    return true;
}

static bool launch(struct backend *backend, const struct job *jobs, const struct batch *batches,
                   unsigned count, struct error *err)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    struct epoch epoch;
    epoch.problem = backend->problem;
    epoch.population = backend->population;
    memcpy(epoch.jobs, jobs, sizeof epoch.jobs);
    size_t bytes = 0;
    for (const struct batch *batch = batches; batch < batches + count; batch++)
        bytes += arenas_at_once(backend, batch, count) * batch->global_bytes;
    if (!buffer_reserve(&cuda_engine, &gpu->arenas, bytes, err))
        return false;
    char *arenas = (char *)gpu->arenas.bytes;
    for (unsigned i = 0; i < count; i++) {
        const size_t at_once = arenas_at_once(backend, batches + i, count);
        if (!launch_batch(&epoch, (const struct task *)gpu->requests.bytes, batches + i, arenas,
                          at_once, gpu->streams[i % LAUNCH_STREAMS], err))
            return false;
        arenas += at_once * batches[i].global_bytes;
    }
    return CHECKED(cudaDeviceSynchronize());
}

bool cuda_evolve(struct backend *backend, const struct job *jobs, const struct task *tasks,
                 unsigned count, struct error *err)
{
    struct placed_task *placed = (struct placed_task *)allocate(count, sizeof *placed);
    struct task *sorted = (struct task *)allocate(count, sizeof *sorted);
    struct batch *batches = (struct batch *)allocate(count, sizeof *batches);
    for (unsigned i = 0; i < count; i++)
        placed[i] = place_task(backend, jobs + tasks[i].tribe, tasks + i);
    qsort(placed, count, sizeof *placed, slowest_first);
    for (unsigned i = 0; i < count; i++)
        sorted[i] = placed[i].task;
    unsigned num_batches = 0;
    for (unsigned first = 0; first < count; first += batches[num_batches++].count)
        batches[num_batches] = next_batch(placed, first, count);
    const bool ok = upload_requests(backend, sorted, count * sizeof *sorted, err) &&
                    launch(backend, jobs, batches, num_batches, err);
    free(placed);
    free(sorted);
    free(batches);
    return ok;
}
