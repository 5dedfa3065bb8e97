#include "search/settings.h"

#include "kernels/arena.h"

unsigned search_default_population(const struct device *device)
{
    if (device->kind != DEVICE_CUDA)
        return 1;
    const uint32_t fitting = (uint32_t)(device->shared_bytes_per_multiprocessor / WALKER_BYTES);
    return greater(1, lesser(fitting, MULTIPROCESSOR_WALKERS));
}

/* On a CPU this follows the cores, not --threads, so that the thread count changes nothing. */
unsigned search_default_islands(const struct device *device, unsigned population, unsigned cores)
{
    if (device->kind == DEVICE_CUDA)
        return greater(1, device->multiprocessors * search_default_population(device) / population);
    return greater(2, cores / population);
}
