/* The kernels that run between epochs: selection within and among islands, and migration. */
#include "kernels/cuda/engine.h"
#include "kernels/operators/select.h"

#include <cub/device/device_scan.cuh>

static __global__ void review_kernel(const struct population *populations, const struct task *tasks,
                                     struct summary *summaries)
{
    const struct task *task = tasks + blockIdx.x;
    const struct population population = populations[task->population];
    review_island(&population, task, summaries + blockIdx.x);
}

static __global__ void ship_kernel(const struct population *populations, enum ship_action action,
                                   const struct shipment *shipments, uint32_t *mailbox,
                                   uint32_t *damaged)
{
    const struct shipment *shipment = shipments + blockIdx.x;
    const struct population population = populations[shipment->population];
    if (!ship_record(&population, action, shipment, mailbox))
        atomicOr(damaged, 1);
}

bool cuda_review(struct backend *backend, const struct task *tasks, size_t count,
                 struct summary *summaries, struct error *err)
{
    review_kernel<<<(unsigned)count, LANES>>>(placed_populations(backend), tasks, summaries);
    return CHECKED(cudaGetLastError());
}

bool cuda_ship(struct backend *backend, enum ship_action action, const struct shipment *shipments,
               size_t count, uint32_t *damaged, struct error *err)
{
    ship_kernel<<<(unsigned)count, LANES>>>(placed_populations(backend), action, shipments,
                                            (uint32_t *)backend->mailbox.bytes, damaged);
    return CHECKED(cudaGetLastError());
}

bool cuda_prefix_sum(struct backend *backend, uint64_t *values, size_t count, struct error *err)
{
    struct buffer *space = &((struct gpu *)backend->own)->scan_space;
    size_t bytes = 0;
    return CHECKED(cub::DeviceScan::InclusiveSum(NULL, bytes, values, values, (int)count)) &&
           buffer_reserve(&cuda_engine, space, bytes, err) &&
           CHECKED(cub::DeviceScan::InclusiveSum(space->bytes, bytes, values, values, (int)count));
}
