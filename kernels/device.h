/* The processors that a search can run on. */
#pragma once
#include "core/error.h"

#include <stddef.h>
#include <stdint.h>

enum device_kind { DEVICE_CPU, DEVICE_CUDA };

struct device {
    enum device_kind kind;
    char name[256];   /* "NVIDIA H100 80GB HBM3", or the CPU's vector instructions, "AVX2" */
    unsigned threads; /* CPU: how many to use */
    size_t memory_bytes;
    /* The rest is for GPUs. Versions are 1000 * major + 10 * minor. */
    int ordinal;
    int capability_major, capability_minor, multiprocessors;
    int driver_version, runtime_version;
    size_t shared_bytes_per_multiprocessor;
    unsigned char uuid[16];
};

/* `threads` of 0 takes every core that this process may run on. */
struct device device_cpu(unsigned threads);

/* How many GPUs are visible. If none, `why` names the cause in one line: a build without CUDA,
 * no driver, a driver that is too old, or no device. */
int device_count_gpus(struct error *why);
/* Describes a GPU and makes it this process's current one. Fails if this build cannot run on it. */
bool device_open_gpu(struct device *device, int ordinal, struct error *err);

struct device_bench {
    double copy_bytes_per_second; /* read plus written, within the device's memory */
    size_t prefix_sum_length;
    double prefix_sum_seconds, serial_prefix_sum_seconds;
    bool prefix_sum_correct;
};

bool device_bench(const struct device *device, struct device_bench *bench, struct error *err);
