#include "mpi/placement.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cpu_set_t allowed_cores(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) /* it has more than the set can hold */
        memset(&cores, 0xff, sizeof cores);
    return cores;
}

/* How many ranks, this one included, may run on some core of this one's. */
static unsigned core_users(struct ranks *ranks)
{
    const cpu_set_t mine = allowed_cores();
    cpu_set_t *all = ranks_gather_on_host(ranks, &mine, sizeof mine);
    unsigned users = 1;
    for (unsigned i = 0; i < ranks_host_count(ranks); i++) {
        CPU_AND(&all[i], &all[i], &mine);
        users += i != ranks_host_self(ranks) && CPU_COUNT(&all[i]) > 0;
    }
    free(all);
    return users;
}

static unsigned share_of(unsigned cores, unsigned users)
{
    return cores > users ? cores / users : 1;
}

unsigned placement_cores(struct ranks *ranks)
{
    const cpu_set_t mine = allowed_cores();
    return share_of((unsigned)CPU_COUNT(&mine), core_users(ranks));
}

static bool take_gpu(struct device *device, const struct ranks *ranks, struct error *err)
{
    const int gpus = device_count_gpus(err);
    return gpus > 0 && device_open_gpu(device, (int)ranks_host_self(ranks) % gpus, err);
}

bool placement_choose(struct placement *placement, struct ranks *ranks, enum gpu_wish wish,
                      unsigned threads, struct error *err)
{
    *placement = (struct placement){0};
    gethostname(placement->host, sizeof placement->host - 1);
    const unsigned users = core_users(ranks);
    if (wish != GPU_UNWANTED && take_gpu(&placement->device, ranks, err))
        return true;
    if (wish == GPU_REQUIRED) {
        err->kind = ERROR_FAILURE;
        return fail_context(err, "--device cuda");
    }
    const unsigned cores = device_cpu(0).threads;
    placement->device = device_cpu(threads ? threads : share_of(cores, users));
    placement->pinned = ranks_launched(ranks) && cores == 1 &&
                        sysconf(_SC_NPROCESSORS_ONLN) > (long)ranks_host_count(ranks);
    return true;
}

/* By UUID: a launcher may show each rank its own GPU as number 0, or all of them the same one. */
unsigned placement_gpu_users(struct ranks *ranks, const struct device *device)
{
    struct device *all = ranks_gather_on_host(ranks, device, sizeof *device);
    unsigned users = 0;
    for (unsigned i = 0; i < ranks_host_count(ranks) && device->kind == DEVICE_CUDA; i++)
        users += all[i].kind == DEVICE_CUDA &&
                 memcmp(all[i].uuid, device->uuid, sizeof device->uuid) == 0;
    free(all);
    return users;
}
