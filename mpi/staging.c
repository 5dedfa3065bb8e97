#include "mpi/staging.h"

#ifdef WITH_CUDA
#include "core/memory.h"
#include "mpi/cuda_check.h"

#include <stdlib.h>

static struct parcel *host_twins(const struct parcel *parcels, size_t count)
{
    struct parcel *twins = duplicate(parcels, count, sizeof *parcels);
    for (size_t i = 0; i < count; i++)
        twins[i].bytes = allocate(parcels[i].size, 1);
    return twins;
}

static void free_twins(struct parcel *twins, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(twins[i].bytes);
    free(twins);
}

/* A copy to the device may return before it has landed, hence the wait. */
static bool copy(const struct parcel *to, const struct parcel *from, size_t count,
                 enum cudaMemcpyKind direction, struct error *err)
{
    cudaError_t result = cudaSuccess;
    for (size_t i = 0; i < count && result == cudaSuccess; i++)
        result = cudaMemcpy(to[i].bytes, from[i].bytes, from[i].size, direction);
    if (result == cudaSuccess)
        result = cudaStreamSynchronize(NULL);
    return cuda_succeeded(result, "copying migrants", err);
}

bool staging_exchange(struct ranks *ranks, const struct parcel *sends, size_t num_sends,
                      const struct parcel *receives, size_t num_receives, struct error *err)
{
    struct parcel *outgoing = host_twins(sends, num_sends);
    struct parcel *incoming = host_twins(receives, num_receives);
    bool ok = copy(outgoing, sends, num_sends, cudaMemcpyDeviceToHost, err);
    if (ok) {
        ranks_exchange(ranks, outgoing, num_sends, incoming, num_receives);
        ok = copy(receives, incoming, num_receives, cudaMemcpyHostToDevice, err);
    }
    free_twins(incoming, num_receives);
    free_twins(outgoing, num_sends);
    return ok;
}
#endif
