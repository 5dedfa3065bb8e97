/* The CUDA back end's memory and streams. */
#include "kernels/cuda/engine.h"

#include <stdlib.h>

bool cuda_succeeded(cudaError_t status, const char *call, struct error *err)
{
    return status == cudaSuccess || fail(err, "CUDA: %s, in %s", cudaGetErrorString(status), call);
}

static void release_block(void *block)
{
    /* An error here is a leftover of one that has been reported. */
    if (cudaFree(block) != cudaSuccess)
        cudaGetLastError();
}

static void *allocate_block(size_t bytes, struct error *err)
{
    void *block = NULL;
    const cudaError_t status = cudaMalloc(&block, bytes ? bytes : 1);
    size_t free_bytes = 0, total_bytes = 0;
    if (status == cudaErrorMemoryAllocation) {
        cudaGetLastError();
        if (CHECKED(cudaMemGetInfo(&free_bytes, &total_bytes)))
            fail(err,
                 "not enough GPU memory: %zu MB more are needed and %zu MB are free; lower "
                 "--islands "
                 "or --population",
                 bytes >> 20, free_bytes >> 20);
        return NULL;
    }
    if (cuda_succeeded(status, "cudaMalloc", err) && CHECKED(cudaMemset(block, 0, bytes)))
        return block;
    release_block(block);
    return NULL;
}

static bool copy(void *to, size_t to_stride, const void *from, size_t from_stride, size_t bytes,
                 size_t rows, struct error *err)
{
    if (rows == 1)
        return CHECKED(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    return CHECKED(cudaMemcpy2D(to, to_stride, from, from_stride, bytes, rows, cudaMemcpyDefault));
}

bool upload_requests(struct backend *backend, const void *requests, size_t bytes, struct error *err)
{
    struct buffer *buffer = &((struct gpu *)backend->own)->requests;
    return buffer_reserve(&cuda_engine, buffer, bytes, err) &&
           engine_copy(&cuda_engine, buffer->bytes, requests, bytes, err);
}

static bool open_engine(struct backend *backend, struct error *err)
{
    struct gpu *gpu = (struct gpu *)allocate(1, sizeof *gpu);
    backend->own = gpu;
    const int ordinal = backend->device.ordinal;
    int shared_bytes = 0;
    bool ok = CHECKED(cudaSetDevice(ordinal)) &&
              CHECKED(cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                             ordinal));
    gpu->most_shared_bytes = (size_t)shared_bytes;
    gpu->most_arena_bytes = backend->device.memory_bytes / 4;
    for (int i = 0; i < NUM_HOMES; i++)
        ok = ok && CHECKED(cudaStreamCreate(gpu->streams + i));
    return ok &&
           CHECKED(cudaEventCreateWithFlags(&gpu->epoch_end,
                                            cudaEventBlockingSync | cudaEventDisableTiming)) &&
           cuda_prepare_evolve(gpu, err);
}

static void close_engine(struct backend *backend)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    for (int i = 0; i < NUM_HOMES; i++)
        if (gpu->streams[i] && cudaStreamDestroy(gpu->streams[i]) != cudaSuccess)
            cudaGetLastError();
    if (gpu->epoch_end && cudaEventDestroy(gpu->epoch_end) != cudaSuccess)
        cudaGetLastError();
    release_block(gpu->requests.bytes);
    release_block(gpu->arenas.bytes);
    release_block(gpu->scan_space.bytes);
    free(gpu);
}

const struct engine cuda_engine = {
    allocate_block, release_block, copy,       open_engine,     close_engine,        cuda_evolve,
    cuda_review,    cuda_ship,     cuda_weigh, cuda_prefix_sum, cuda_count_offspring};
