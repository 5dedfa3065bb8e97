/* Sweeps on the GPU: a crew of blocks for each circuit, and a block for each gate of a layer. */
#include "kernels/cuda/engine.h"
#include "kernels/sweep/move.h"
#include "kernels/sweep/settle.h"

#include <assert.h>

/* A crew's counter has a cache line to itself. */
enum { COUNTER_STEP = 32 };
enum { LAYERS_BETWEEN_LOOKS = 16 }; /* at the stop flag */

extern __shared__ uint32_t shared_scratch[];

/* A barrier for one crew. A cooperative launch makes sure that all its blocks are running. */
struct barrier {
    uint32_t *arrivals;
    uint32_t expected;
};

/* Returns false once any block has wanted to give up. That lets all through, so they must leave. */
TEAM_FN bool crew_sync(struct barrier *barrier, bool gives_up)
{
    const uint32_t given_up = 1u << 31;
    uint32_t seen = 0;
    barrier->expected += gridDim.x;
    __syncthreads();
    if (is_first_member()) {
        __threadfence();
        atomicAdd(barrier->arrivals, gives_up ? given_up : 1);
        while (seen < barrier->expected)
            seen = *(volatile uint32_t *)barrier->arrivals;
        __threadfence();
    }
    return !__syncthreads_or(seen >= given_up);
}

/* `spill` has the blocks' scratch memory if shared memory is too small. */
template <bool spills>
static __global__ void __launch_bounds__(TEAM_THREADS, 1)
    sweep_kernel(const struct sweep *sweeps, uint32_t *counters, uint32_t *spill,
                 uint32_t spill_words, const volatile uint32_t *stop)
{
    __shared__ struct sweep sweep;
    __shared__ struct desk desk;
    if (is_first_member())
        sweep = sweeps[blockIdx.y];
    __syncthreads();
    const uint32_t block = blockIdx.x, crew = gridDim.x;
    uint32_t *const scratch =
        spills ? spill + (size_t)(blockIdx.y * crew + block) * spill_words : shared_scratch;
    uint32_t *const arrivals = counters + blockIdx.y * COUNTER_STEP;
    struct barrier barrier = {arrivals, 0};
    const struct share share = share_of(&sweep, block, crew);
    if (share.count)
        simulate_share(&sweep, share, scratch);
    for (uint32_t layer = sweep.layers; layer-- > 0;) {
        const uint32_t start = sweep.layer_starts[layer], end = sweep.layer_starts[layer + 1];
        const bool looks = block == 0 && layer % LAYERS_BETWEEN_LOOKS == 1;
        if (!crew_sync(&barrier, looks && *stop))
            return;
        for (uint32_t node = start + block; node < end; node += crew)
            move_gate(&sweep, start, node, &desk, scratch);
        if (!crew_sync(&barrier, false))
            return;
        if (share.count)
            pass_demands_down(&sweep, layer, share);
        /* The first block has the smallest share of the rows. */
        if (block == 0)
            count_readers(&sweep, layer);
    }
}

static uint32_t most_scratch_bytes(const struct gpu *gpu)
{
    return (uint32_t)(gpu->room.shared_words * sizeof(uint32_t) - sizeof(struct sweep) -
                      sizeof(struct desk) - 64);
}

bool cuda_prepare_sweeps(struct gpu *gpu, struct error *err)
{
    return CHECKED(cudaFuncSetAttribute(sweep_kernel<false>,
                                        cudaFuncAttributeMaxDynamicSharedMemorySize,
                                        (int)most_scratch_bytes(gpu)));
}

size_t cuda_sweeps_at_once(const struct backend *backend, uint32_t width)
{
    /* Somewhat smaller crews lose less than a second round for a few circuits does. */
    const uint32_t blocks = (uint32_t)backend->device.multiprocessors;
    return greater(1, lesser(blocks, 3 * blocks / (2 * width)));
}

bool cuda_sweep(struct backend *backend, const struct sweep *sweeps, size_t count,
                const struct deadline *deadline, struct error *err)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    uint32_t words = 0, width = 0;
    assert(count);
    for (size_t i = 0; i < count; i++) {
        words = greater(words, scratch_words(sweeps[i].nodes));
        width = greater(width, sweeps[i].width);
    }
    const dim3 blocks(lesser(width, gpu->room.multiprocessors / (uint32_t)count), (uint32_t)count);
    const size_t bytes = words * sizeof(uint32_t);
    const bool spills = bytes > most_scratch_bytes(gpu);
    const size_t counter_bytes = count * COUNTER_STEP * sizeof(uint32_t);
    if (!buffer_reserve(&cuda_engine, &gpu->arenas,
                        counter_bytes + (spills ? bytes * blocks.x * count : 0), err))
        return false;
    uint32_t *counters = (uint32_t *)gpu->arenas.bytes, *spill = counters + count * COUNTER_STEP;
    void *arguments[] = {&backend->requests.bytes, &counters, &spill, &words, &gpu->stop};
    return CHECKED(cudaMemsetAsync(counters, 0, counter_bytes)) &&
           CHECKED(cudaLaunchCooperativeKernel(
               spills ? (const void *)sweep_kernel<true> : (const void *)sweep_kernel<false>,
               blocks, dim3(TEAM_THREADS), arguments, spills ? 0 : bytes, NULL)) &&
           cuda_await(gpu, deadline, err);
}
