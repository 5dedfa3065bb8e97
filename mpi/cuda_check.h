/* Turns the result of a CUDA call into an error. */
#pragma once
#ifdef WITH_CUDA
#include "core/error.h"

#include <cuda_runtime_api.h>

static inline bool cuda_succeeded(cudaError_t result, const char *doing, struct error *err)
{
    return result == cudaSuccess || fail(err, "CUDA, %s: %s", doing, cudaGetErrorString(result));
}
#endif
