/* Measures a device's memory and checks its prefix sum. */
#include "core/memory.h"
#include "kernels/backend.h"
#include "kernels/engine.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { REPEATS = 5, PREFIX_SUM_LENGTH = (1 << 24) + 1 };

static void keep_shortest(double *shortest, double began)
{
    const double seconds = omp_get_wtime() - began;
    if (*shortest == 0 || seconds < *shortest)
        *shortest = seconds;
}

/* Reading a value back makes the host wait for the device. */
static bool finish(const struct engine *engine, const uint64_t *values, struct error *err)
{
    uint64_t first;
    return engine_copy(engine, &first, values, sizeof first, err);
}

static bool time_device(struct backend *backend, uint64_t *values, struct device_bench *bench,
                        struct error *err)
{
    const struct engine *engine = backend->engine;
    const size_t count = bench->prefix_sum_length, bytes = count * sizeof *values;
    uint64_t *input = engine->allocate(bytes, err), *sums = engine->allocate(bytes, err);
    double copy_seconds = 0;
    bool ok = input && sums && engine_copy(engine, input, values, bytes, err);
    for (int repeat = 0; ok && repeat < REPEATS; repeat++) {
        double began = omp_get_wtime();
        ok = engine_copy(engine, sums, input, bytes, err) && finish(engine, sums, err);
        keep_shortest(&copy_seconds, began);
        began = omp_get_wtime();
        ok = ok && engine->prefix_sum(backend, sums, count, err) && finish(engine, sums, err);
        keep_shortest(&bench->prefix_sum_seconds, began);
    }
    ok = ok && engine_copy(engine, values, sums, bytes, err);
    bench->copy_bytes_per_second = ok ? 2 * (double)bytes / copy_seconds : 0;
    engine->release(input);
    engine->release(sums);
    return ok;
}

bool device_bench(const struct device *device, struct device_bench *bench, struct error *err)
{
    const size_t count = PREFIX_SUM_LENGTH;
    *bench = (struct device_bench){.prefix_sum_length = count};
    uint64_t *values = allocate(count, sizeof *values), *expected = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = scramble((uint32_t)i, 1);
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const double began = omp_get_wtime();
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++)
            expected[i] = sum += values[i];
        keep_shortest(&bench->serial_prefix_sum_seconds, began);
    }
    struct backend *backend = backend_create(device, err);
    const bool ok = backend && time_device(backend, values, bench, err);
    bench->prefix_sum_correct = ok && !memcmp(values, expected, count * sizeof *values);
    backend_destroy(backend);
    free(values);
    free(expected);
    return ok;
}
