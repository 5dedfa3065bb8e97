/* Mapped circuits on the GPU: a block of one warp for each visit, with its arena in shared memory.
 */
#include "kernels/cuda/engine.h"

#include "kernels/cells/narrow/visit.h"
#include "kernels/cells/visit.h"

enum { VISITS_A_MULTIPROCESSOR = 16 };

extern __shared__ uint64_t visit_arena[];

static __global__ void __launch_bounds__(LANES, VISITS_A_MULTIPROCESSOR)
    visit_kernel(const struct visit_launch launch, stop_signal stop)
{
    if (!launch.tasks[blockIdx.x].is_narrow && !is_stopped(stop))
        make_visit(&launch, blockIdx.x, stop, visit_arena);
}

static __global__ void __launch_bounds__(LANES, VISITS_A_MULTIPROCESSOR)
    narrow_kernel(const __grid_constant__ struct visit_launch launch, stop_signal stop)
{
    __shared__ struct narrow_arena arena;
    if (launch.tasks[blockIdx.x].is_narrow)
        make_narrow_visit(&launch, blockIdx.x, stop, &arena);
}

bool cuda_visit(struct backend *backend, const struct visit_launch *launch,
                const struct deadline *deadline, struct error *err)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    const int bytes = (int)(sizeof(uint64_t) * launch->arena_words);
    if (!CHECKED(
            cudaFuncSetAttribute(visit_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)))
        return false;
    if (launch->num_narrow)
        narrow_kernel<<<launch->count, LANES>>>(*launch, gpu->stop);
    if (launch->num_narrow < launch->count)
        visit_kernel<<<launch->count, LANES, bytes>>>(*launch, gpu->stop);
    return CHECKED(cudaGetLastError()) && cuda_await(gpu, deadline, err);
}
