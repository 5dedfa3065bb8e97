/* Finding GPUs, and saying why there are none. */
#include "kernels/cuda/engine.h"

#include <stdio.h>
#include <string.h>

int device_count_gpus(struct error *why)
{
    int count = 0, driver = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess && count > 0)
        return count;
    cudaGetLastError();
    if (cudaDriverGetVersion(&driver) != cudaSuccess || !driver)
        fail(why, "no NVIDIA driver was found");
    else if (status == cudaErrorInsufficientDriver)
        fail(
            why,
            "the NVIDIA driver is too old: it supports CUDA %d.%d, and this evogate was built with "
            "CUDA %d.%d",
            driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    else if (status == cudaSuccess || status == cudaErrorNoDevice)
        fail(why, "the NVIDIA driver shows no GPU; see nvidia-smi and CUDA_VISIBLE_DEVICES");
    else
        fail(why, "CUDA did not start: %s", cudaGetErrorString(status));
    return 0;
}

bool device_open_gpu(struct device *device, int ordinal, struct error *err)
{
    cudaDeviceProp properties;
    memset(device, 0, sizeof *device);
    if (!CHECKED(cudaGetDeviceProperties(&properties, ordinal)) ||
        !CHECKED(cudaSetDevice(ordinal)) ||
        !CHECKED(cudaDriverGetVersion(&device->driver_version)) ||
        !CHECKED(cudaRuntimeGetVersion(&device->runtime_version)))
        return false;
    device->kind = DEVICE_CUDA;
    snprintf(device->name, sizeof device->name, "%s", properties.name);
    device->ordinal = ordinal;
    device->capability_major = properties.major;
    device->capability_minor = properties.minor;
    device->multiprocessors = properties.multiProcessorCount;
    device->memory_bytes = properties.totalGlobalMem;
    device->shared_bytes_per_multiprocessor = properties.sharedMemPerMultiprocessor;
    memcpy(device->uuid, properties.uuid.bytes, sizeof device->uuid);
    const cudaError_t status = cuda_find_kernels();
    return status == cudaSuccess ||
           fail(err,
                "this evogate cannot run on %s, of compute capability %d.%d (%s); build it with "
                "-DCMAKE_CUDA_ARCHITECTURES=%d%d and a CUDA toolkit that supports that",
                device->name, properties.major, properties.minor, cudaGetErrorString(status),
                properties.major, properties.minor);
}
