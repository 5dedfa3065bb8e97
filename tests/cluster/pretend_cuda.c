/* The CUDA calls of the transport, on host memory. The linker's --wrap sets their names. */
#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <string.h>

#define PRETEND(name) cudaError_t __wrap_##name
#define UNUSED __attribute__((unused))

PRETEND(cudaMalloc)(void **block, size_t size)
{
    *block = malloc(size);
    return *block ? cudaSuccess : cudaErrorMemoryAllocation;
}

PRETEND(cudaFree)(void *block)
{
    free(block);
    return cudaSuccess;
}

PRETEND(cudaMemcpy)(void *to, const void *from, size_t size, UNUSED enum cudaMemcpyKind direction)
{
    memcpy(to, from, size);
    return cudaSuccess;
}

#define SUCCEEDS(name, ...)                                                                        \
    PRETEND(name)(__VA_ARGS__)                                                                     \
    {                                                                                              \
        return cudaSuccess;                                                                        \
    }

SUCCEEDS(cudaGetLastError, void)
SUCCEEDS(cudaStreamCreateWithFlags, UNUSED cudaStream_t *stream, UNUSED unsigned flags)
SUCCEEDS(cudaStreamDestroy, UNUSED cudaStream_t stream)
SUCCEEDS(cudaStreamQuery, UNUSED cudaStream_t stream)
SUCCEEDS(cudaStreamSynchronize, UNUSED cudaStream_t stream)
