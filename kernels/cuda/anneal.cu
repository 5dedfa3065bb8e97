/* Windows on the GPU: a block of one warp for each walker, with its arena in shared memory. */
#include "kernels/cuda/engine.h"
#include "kernels/operators/anneal.h"

extern __shared__ uint4 shared_arena[];

template <bool timed, bool on_tensor_cores>
static __global__ void __launch_bounds__(LANES, MULTIPROCESSOR_WALKERS)
    anneal_kernel(const struct window_launch launch, stop_signal stop)
{
    if (!is_stopped(stop))
        anneal_window(&launch, blockIdx.x, timed, TENSOR_COUNTS && on_tensor_cores,
                      (uint32_t *)shared_arena);
}

bool cuda_anneal(struct backend *backend, const struct window_launch *launch,
                 const struct deadline *deadline, struct error *err)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    if (launch->arena_words > gpu->room.shared_words)
        return fail(err, "a window does not fit this GPU's shared memory; lower --tune "
                         "window_inputs or window_gates");
    const auto kernel = launch->timed             ? anneal_kernel<true, false>
                        : gpu->shuns_plain_kernel ? anneal_kernel<false, false>
                                                  : anneal_kernel<false, true>;
    const int bytes = (int)(sizeof(uint32_t) * launch->arena_words);
    if (!CHECKED(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)))
        return false;
    kernel<<<launch->count, LANES, bytes>>>(*launch, gpu->stop);
    return CHECKED(cudaGetLastError()) && cuda_await(gpu, deadline, err);
}
