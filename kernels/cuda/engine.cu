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
    if (block && cudaFree(block) != cudaSuccess)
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
                 "--islands or --population",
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

static bool open_engine(struct backend *backend, struct error *err)
{
    struct gpu *gpu = (struct gpu *)allocate(1, sizeof *gpu);
    backend->own = gpu;
    sem_init(&gpu->epoch_end, 0, 0);
    const struct device *device = &backend->device;
    int shared_bytes = 0;
    bool ok = CHECKED(cudaSetDevice(device->ordinal)) &&
              CHECKED(cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                             device->ordinal));
    /* The two homes that use global memory get an eighth of it each. */
    gpu->room = {(uint32_t)device->multiprocessors, (uint32_t)(shared_bytes / sizeof(uint32_t)),
                 device->memory_bytes / 8 / sizeof(uint32_t)};
    for (int i = 0; i < NUM_HOMES; i++)
        ok = ok && CHECKED(cudaStreamCreate(gpu->streams + i));
    gpu->stop = ok ? (uint32_t *)allocate_block(sizeof *gpu->stop, err) : NULL;
    return gpu->stop &&
           CHECKED(cudaStreamCreateWithFlags(&gpu->stop_stream, cudaStreamNonBlocking)) &&
           cuda_prepare_evolve(gpu, err) && cuda_prepare_sweeps(gpu, err);
}

static void close_stream(cudaStream_t stream)
{
    if (stream && cudaStreamDestroy(stream) != cudaSuccess)
        cudaGetLastError();
}

static void close_engine(struct backend *backend)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    for (cudaStream_t stream : gpu->streams)
        close_stream(stream);
    close_stream(gpu->stop_stream);
    void *const blocks[] = {gpu->stop, gpu->arenas.bytes, gpu->scan_space.bytes};
    for (void *block : blocks)
        release_block(block);
    sem_destroy(&gpu->epoch_end);
    free(gpu);
}

const struct engine cuda_engine = {
    allocate_block, release_block, copy,       open_engine,     close_engine,
    cuda_evolve,    cuda_review,   cuda_ship,  cuda_prefix_sum, cuda_sweeps_at_once,
    cuda_sweep,     cuda_anneal,   cuda_visit, cuda_walk};
