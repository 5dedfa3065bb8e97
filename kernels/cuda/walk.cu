/* Circuits of XORs on the GPU: a block of one warp for each walk. */
#include "kernels/cuda/engine.h"

#include "kernels/linear/walk.h"

/* Larger arenas would leave most of a multiprocessor idle, so they go to global memory. */
enum { WALKS_A_MULTIPROCESSOR = 16, MOST_SHARED_BYTES = 40 << 10 };

extern __shared__ uint64_t walk_arena[];

template <bool is_shared>
static __global__ void __launch_bounds__(LANES, WALKS_A_MULTIPROCESSOR)
    walk_kernel(const struct walk_launch launch, stop_signal stop, uint64_t *arenas)
{
    make_walk(&launch, blockIdx.x, stop,
              is_shared ? walk_arena : arenas + (size_t)blockIdx.x * launch.arena_words);
}

bool cuda_walk(struct backend *backend, const struct walk_launch *launch,
               const struct deadline *deadline, struct error *err)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    const size_t bytes = sizeof(uint64_t) * launch->arena_words;
    if (bytes <= MOST_SHARED_BYTES)
        walk_kernel<true><<<launch->count, LANES, bytes>>>(*launch, gpu->stop, nullptr);
    else if (buffer_reserve(&cuda_engine, &gpu->arenas, bytes * launch->count, err))
        walk_kernel<false>
            <<<launch->count, LANES>>>(*launch, gpu->stop, (uint64_t *)gpu->arenas.bytes);
    else
        return false;
    return CHECKED(cudaGetLastError()) && cuda_await(gpu, deadline, err);
}
