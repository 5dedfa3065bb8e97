/* Which processor each rank gets. */
#pragma once
#include "kernels/device.h"
#include "mpi/ranks.h"

struct placement {
    struct device device;
    char host[64];
    bool pinned; /* the launcher left this rank one core, although the host has more to spare */
};

enum gpu_wish { GPU_IF_ANY, GPU_REQUIRED, GPU_UNWANTED };

/* Collective. Takes the GPU whose number is this rank's on the host, modulo the visible ones, or
 * else the CPU; under GPU_IF_ANY, `err` then says why. `threads` of 0 shares the cores among the
 * ranks that may run on them. */
bool placement_choose(struct placement *placement, struct ranks *ranks, enum gpu_wish wish,
                      unsigned threads, struct error *err);

/* Collective. This rank's share of the cores that it may run on, whatever threads it is given. */
unsigned placement_cores(struct ranks *ranks);

/* Collective. How many ranks, this one included, use this rank's GPU; 0 if it has none. */
unsigned placement_gpu_users(struct ranks *ranks, const struct device *device);
