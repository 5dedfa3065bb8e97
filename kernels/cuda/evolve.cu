/* An epoch on the GPU: a block for each island and a warp for each walker, with its arena in shared
 * memory where it fits. With an island to each multiprocessor, all walkers run at once. */
#include "kernels/cuda/engine.h"
#include "kernels/operators/evolve.h"

#include <stdlib.h>
#include <string.h>

struct epoch {
    struct problem problem;
    struct population population;
    struct job jobs[MAX_ATTEMPTS];
};

static_assert(sizeof(struct epoch) <= 4096 - 32, "before CUDA 12.1, parameters have at most 4 KB");

struct placed_task {
    struct task task;
    uint32_t shared_words, global_words; /* of each walker */
    uint32_t block_walkers;              /* more than these take further blocks */
};

extern __shared__ uint4 shared_arenas[];

/* Knowing that every pointer is to shared memory, and that the goal is plain, makes this faster. */
static __global__ void __launch_bounds__(LANES *MULTIPROCESSOR_WALKERS, 1)
    plain_kernel(const __grid_constant__ struct epoch epoch, const struct placed_task *tasks)
{
    const struct placed_task placed = tasks[blockIdx.x];
    const struct job *job = epoch.jobs + placed.task.attempt;
    const uint32_t warp = lanes_agree(threadIdx.y),
                   walker = blockIdx.y * placed.block_walkers + warp;
    uint32_t *const metadata = (uint32_t *)shared_arenas + warp * placed.shared_words;
    if (warp < placed.block_walkers && walker < placed.task.walkers)
        evolve_walker(&epoch.problem, &epoch.population, job, &placed.task, walker, false, metadata,
                      metadata +
                          arena_layout(&epoch.problem, job, &placed.task, COLUMN_PADDING).bounds);
}

static __global__ void __launch_bounds__(LANES *MULTIPROCESSOR_WALKERS, 1)
    general_kernel(const __grid_constant__ struct epoch epoch, const struct placed_task *tasks,
                   uint32_t *arenas, size_t block_words, uint32_t first_block)
{
    const struct placed_task placed = tasks[blockIdx.x];
    const struct job *job = epoch.jobs + placed.task.attempt;
    const uint32_t warp = lanes_agree(threadIdx.y),
                   walker = (first_block + blockIdx.y) * placed.block_walkers + warp;
    uint32_t *const global = arenas + ((size_t)blockIdx.x * gridDim.y + blockIdx.y) * block_words +
                             (size_t)warp * placed.global_words;
    uint32_t *const metadata =
        placed.shared_words ? (uint32_t *)shared_arenas + warp * placed.shared_words : global;
    uint32_t *const columns =
        placed.shared_words && placed.global_words
            ? global
            : metadata + arena_layout(&epoch.problem, job, &placed.task, COLUMN_PADDING).bounds;
    if (warp < placed.block_walkers && walker < placed.task.walkers)
        evolve_walker(&epoch.problem, &epoch.population, job, &placed.task, walker, true, metadata,
                      columns);
}

cudaError_t cuda_find_kernels(void)
{
    cudaFuncAttributes attributes;
    return cudaFuncGetAttributes(&attributes, plain_kernel);
}

bool cuda_prepare_evolve(const struct gpu *gpu, struct error *err)
{
    const int bytes = (int)gpu->most_shared_bytes;
    return CHECKED(cudaFuncSetAttribute(plain_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                        bytes)) &&
           CHECKED(cudaFuncSetAttribute(general_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                        bytes));
}

static enum home place_task(const struct backend *backend, const struct job *job,
                            const struct task *task, struct placed_task *placed)
{
    const uint32_t room =
        (uint32_t)(((const struct gpu *)backend->own)->most_shared_bytes / sizeof(uint32_t));
    const struct arena_layout at = arena_layout(&backend->problem, job, task, COLUMN_PADDING);
    const uint32_t shared = at.end <= room ? at.end : at.bounds <= room ? at.bounds : 0;
    const uint32_t fitting = lesser(room / greater(shared, 1), MULTIPROCESSOR_WALKERS);
    *placed = {*task, shared, at.end - shared, lesser(fitting, task->walkers)};
    if (shared < at.end)
        return shared ? HOME_SPLIT : HOME_GLOBAL;
    return backend->problem.numeric || job->mapped_cost ? HOME_SHARED : HOME_SHARED_PLAIN;
}

/* The tasks of one home. They are launched together, and so all get the room of the largest. */
struct batch {
    unsigned first, count;
    unsigned warps, blocks;            /* of a block; of an island */
    size_t shared_words, global_words; /* of a block */
};

static void add_to_batch(struct batch *batch, const struct placed_task *placed)
{
    const uint32_t warps = placed->block_walkers;
    batch->count++;
    batch->warps = greater(batch->warps, warps);
    batch->blocks = greater(batch->blocks, (placed->task.walkers + warps - 1) / warps);
    batch->shared_words = greater((uint32_t)batch->shared_words, warps * placed->shared_words);
    if ((size_t)warps * placed->global_words > batch->global_words)
        batch->global_words = (size_t)warps * placed->global_words;
}

/* How many of the batch's blocks get their global memory at once. Two homes may need some. */
static size_t blocks_at_once(const struct gpu *gpu, const struct batch *batch)
{
    const size_t blocks = (size_t)batch->count * batch->blocks;
    if (!batch->global_words)
        return blocks;
    const size_t fitting = gpu->most_arena_bytes / 2 / (sizeof(uint32_t) * batch->global_words);
    return fitting >= blocks ? blocks : fitting ? fitting : 1;
}

/* Launches on one stream follow each other, so they can use the same arenas. */
static bool launch_batch(const struct gpu *gpu, const struct epoch *epoch, enum home home,
                         const struct batch *batch, uint32_t *arenas, struct error *err)
{
    const size_t at_once = blocks_at_once(gpu, batch),
                 shared = sizeof(uint32_t) * batch->shared_words;
    const unsigned blocks = at_once < batch->blocks ? (unsigned)at_once : batch->blocks;
    const unsigned islands = (unsigned)(at_once / blocks);
    const dim3 threads(LANES, batch->warps);
    for (unsigned island = 0; island < batch->count; island += islands)
        for (unsigned block = 0; block < batch->blocks; block += blocks) {
            const dim3 grid(lesser(islands, batch->count - island),
                            lesser(blocks, batch->blocks - block));
            const struct placed_task *tasks =
                (const struct placed_task *)gpu->requests.bytes + batch->first + island;
            if (home == HOME_SHARED_PLAIN)
                plain_kernel<<<grid, threads, shared, gpu->streams[home]>>>(*epoch, tasks);
            else
                general_kernel<<<grid, threads, shared, gpu->streams[home]>>>(
                    *epoch, tasks, arenas, batch->global_words, block);
            if (!CHECKED(cudaGetLastError()))
                return false;
        }
    return true;
}

static bool launch(struct backend *backend, const struct job *jobs, const struct batch *batches,
                   struct error *err)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    struct epoch epoch;
    epoch.problem = backend->problem;
    epoch.population = backend->population;
    memcpy(epoch.jobs, jobs, sizeof epoch.jobs);
    size_t starts[NUM_HOMES + 1] = {0};
    for (int home = 0; home < NUM_HOMES; home++)
        starts[home + 1] =
            starts[home] + blocks_at_once(gpu, batches + home) * batches[home].global_words;
    if (!buffer_reserve(&cuda_engine, &gpu->arenas, sizeof(uint32_t) * starts[NUM_HOMES], err))
        return false;
    for (int home = 0; home < NUM_HOMES; home++)
        if (batches[home].count && !launch_batch(gpu, &epoch, (enum home)home, batches + home,
                                                 (uint32_t *)gpu->arenas.bytes + starts[home], err))
            return false;
    /* The default stream waits for the others. */
    return CHECKED(cudaEventRecord(gpu->epoch_end)) &&
           CHECKED(cudaEventSynchronize(gpu->epoch_end));
}

bool cuda_evolve(struct backend *backend, const struct job *jobs, const struct task *tasks,
                 unsigned count, struct error *err)
{
    struct placed_task *placed = (struct placed_task *)allocate(count, sizeof *placed);
    struct batch batches[NUM_HOMES] = {};
    unsigned num_placed = 0;
    for (int home = 0; home < NUM_HOMES; home++) {
        batches[home].first = num_placed;
        for (const struct task *task = tasks; task < tasks + count && num_placed < count; task++)
            if (place_task(backend, jobs + task->attempt, task, placed + num_placed) == home)
                add_to_batch(batches + home, placed + num_placed++);
    }
    const bool ok = upload_requests(backend, placed, count * sizeof *placed, err) &&
                    launch(backend, jobs, batches, err);
    free(placed);
    return ok;
}
