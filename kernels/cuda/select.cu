/* The kernels that run between epochs: selection within and among islands, and migration. */
#include "kernels/cuda/engine.h"
#include "kernels/operators/select.h"

#include <cub/device/device_scan.cuh>
#include <string.h>

enum { ISLANDS_A_BLOCK = 256 };

struct pressures {
    struct pressure of_attempt[MAX_ATTEMPTS];
};

static __global__ void review_kernel(struct problem problem, struct population population,
                                     const struct task *tasks)
{
    review_island(&problem, &population, tasks + blockIdx.x);
}

static __global__ void ship_kernel(struct problem problem, struct population population,
                                   const struct shipment *shipments, bool unpack, uint32_t *mailbox,
                                   uint32_t box_words, uint32_t *damaged)
{
    if (!ship_walker(&problem, &population, shipments + blockIdx.x, unpack, mailbox, box_words))
        atomicOr(damaged, 1);
}

static __global__ void weigh_kernel(struct population population,
                                    const __grid_constant__ struct pressures pressures,
                                    const uint8_t *attempts, uint64_t *weights)
{
    const uint32_t island = blockIdx.x * blockDim.x + threadIdx.x;
    if (island < population.islands)
        weights[island] = island_weight(pressures.of_attempt, attempts[island],
                                        population.summaries[island].fitness);
}

static __global__ void offspring_kernel(const uint64_t *sums, uint32_t islands,
                                        uint64_t ranks_before, struct comb comb, uint8_t *offspring)
{
    const uint32_t island = blockIdx.x * blockDim.x + threadIdx.x;
    if (island < islands)
        offspring[island] = island_offspring(sums, island, ranks_before, comb);
}

static void *requests_of(const struct backend *backend)
{
    return ((const struct gpu *)backend->own)->requests.bytes;
}

static unsigned island_blocks(const struct backend *backend)
{
    return (backend->population.islands + ISLANDS_A_BLOCK - 1) / ISLANDS_A_BLOCK;
}

bool cuda_review(struct backend *backend, const struct task *tasks, unsigned count,
                 struct error *err)
{
    if (!upload_requests(backend, tasks, count * sizeof *tasks, err))
        return false;
    review_kernel<<<count, LANES>>>(backend->problem, backend->population,
                                    (const struct task *)requests_of(backend));
    return CHECKED(cudaGetLastError());
}

bool cuda_ship(struct backend *backend, const struct shipment *shipments, unsigned count,
               bool unpack, bool *valid, struct error *err)
{
    /* The weights are not in use, so their memory holds the flag. */
    uint32_t *const flag = (uint32_t *)backend->weight_sums, damaged = 0;
    if (!upload_requests(backend, shipments, count * sizeof *shipments, err) ||
        !CHECKED(cudaMemsetAsync(flag, 0, sizeof *flag)))
        return false;
    ship_kernel<<<count, LANES>>>(backend->problem, backend->population,
                                  (const struct shipment *)requests_of(backend), unpack,
                                  (uint32_t *)backend->mailbox.bytes, backend->box_words, flag);
    const bool ok = CHECKED(cudaGetLastError()) &&
                    engine_copy(&cuda_engine, &damaged, flag, sizeof damaged, err);
    *valid = !damaged;
    return ok;
}

bool cuda_weigh(struct backend *backend, const struct pressure *pressures, const uint8_t *attempts,
                struct error *err)
{
    struct pressures all;
    memcpy(all.of_attempt, pressures, sizeof all.of_attempt);
    if (!upload_requests(backend, attempts, backend->population.islands, err))
        return false;
    weigh_kernel<<<island_blocks(backend), ISLANDS_A_BLOCK>>>(
        backend->population, all, (const uint8_t *)requests_of(backend), backend->weight_sums);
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

bool cuda_count_offspring(struct backend *backend, uint64_t ranks_before, struct comb comb,
                          uint8_t *offspring, struct error *err)
{
    const uint32_t islands = backend->population.islands;
    struct buffer *counts = &((struct gpu *)backend->own)->requests;
    if (!buffer_reserve(&cuda_engine, counts, islands, err))
        return false;
    offspring_kernel<<<island_blocks(backend), ISLANDS_A_BLOCK>>>(
        backend->weight_sums, islands, ranks_before, comb, (uint8_t *)counts->bytes);
    return CHECKED(cudaGetLastError()) &&
           engine_copy(&cuda_engine, offspring, counts->bytes, islands, err);
}
