#include "kernels/device.h"

#include "kernels/cpu/evolve.h"
#include "kernels/cpu/memory.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#ifdef __x86_64__
static bool permitted(const char *unit)
{
    const char *wanted = getenv("EVOGATE_VECTORS");
    return !wanted || !strcasecmp(wanted, unit);
}
#endif

struct vector_unit cpu_vector_unit(void)
{
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    if (avx2 && __builtin_cpu_supports("avx512vl") && permitted("AVX-512"))
        return (struct vector_unit){"AVX-512",    evolve_avx512, anneal_avx512,
                                    visit_avx512, walk_avx512,   &phases_avx512};
    if (avx2 && permitted("AVX2"))
        return (struct vector_unit){"AVX2",     evolve_avx2, anneal_avx2,
                                    visit_avx2, walk_avx2,   &phases_avx2};
#endif
    return (struct vector_unit){"portable",     evolve_portable, anneal_portable,
                                visit_portable, walk_portable,   &phases_portable};
}

struct device device_cpu(unsigned threads)
{
    struct device device = {.kind = DEVICE_CPU,
                            .threads = threads ? threads : (unsigned)omp_get_max_threads(),
                            .memory_bytes = cpu_memory_bytes()};
    snprintf(device.name, sizeof device.name, "%s", cpu_vector_unit().name);
    return device;
}

#ifndef EVOGATE_HAS_CUDA
int device_count_gpus(struct error *why)
{
    fail(why, "this evogate was built without CUDA");
    return 0;
}

bool device_open_gpu(struct device *device, int ordinal, struct error *err)
{
    (void)device;
    (void)ordinal;
    return device_count_gpus(err) > 0;
}
#endif
