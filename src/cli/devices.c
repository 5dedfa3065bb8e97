#include "cli/command.h"
#include "cli/facts.h"
#include "core/clock.h"
#include "mpi/placement.h"
#include "mpi/transport.h"
#include "run/settings.h"
#include "search/batch.h"

#include <glib.h>
#include <stdio.h>

static const char bench_table[] = "multiplier:4";
static const double bench_seconds = 1;

struct measures {
    struct device_bench device;
    double moves_per_second;
};

/* The first epoch loads the kernels, so it is left out. */
static bool time_epochs(struct batch *batch, const struct instance *search,
                        double *moves_per_second, struct error *err)
{
    if (batch_epoch(batch, NULL, err) != OUTCOME_DONE)
        return false;
    const uint64_t moves_before = instance_status(search)->moves;
    const double start = clock_seconds();
    while (clock_seconds() - start < bench_seconds)
        if (batch_epoch(batch, NULL, err) != OUTCOME_DONE)
            return false;
    *moves_per_second =
        (double)(instance_status(search)->moves - moves_before) / (clock_seconds() - start);
    return true;
}

/* A search with the default settings. */
static bool time_search(const struct device *device, const struct table *table,
                        const struct options *options, double *moves_per_second, struct error *err)
{
    struct search_settings settings;
    if (!search_settings_from_options(&settings, options, err))
        return false;
    settings.population = search_default_population(device);
    struct ranks *ranks = ranks_alone();
    settings.islands = search_default_islands(device, settings.population, placement_cores(ranks));
    struct transport *transport = transport_open(ranks, device, TRANSPORT_MPI, err);
    struct batch *batch = transport ? batch_create(device, ranks, transport, err) : NULL;
    struct instance *search = batch ? batch_add(batch, table, &settings, NULL, err) : NULL;
    const bool ok = search && instance_prepare(search, NULL, err) == OUTCOME_DONE &&
                    time_epochs(batch, search, moves_per_second, err);
    batch_destroy(batch);
    if (transport)
        transport_close(transport);
    ranks_finish(ranks);
    return ok;
}

static bool measure(const struct device *device, const struct options *options,
                    struct measures *measures, struct error *err)
{
    const struct read_options reading = {0};
    struct design design = {0};
    const bool ok = device_bench(device, &measures->device, err) &&
                    (measures->device.prefix_sum_correct ||
                     fail(err, "the prefix sum differs from the serial one")) &&
                    design_read(&design, bench_table, &reading, err) &&
                    design_need_table(&design, NULL, err) == OUTCOME_DONE &&
                    time_search(device, &design.table, options, &measures->moves_per_second, err);
    design_free(&design);
    return ok || fail_context(err, "%s", device->name);
}

struct dotted {
    char text[24];
};

static struct dotted dotted(int major, int minor)
{
    struct dotted version;
    snprintf(version.text, sizeof version.text, "%d.%d", major, minor);
    return version;
}

static struct dotted cuda_version(int number)
{
    return dotted(number / 1000, number % 1000 / 10);
}

static void print_device(const struct device *device, const struct measures *measures)
{
    if (device->kind == DEVICE_CUDA) {
        g_autofree char *label = g_strdup_printf("GPU %d", device->ordinal);
        print_fact(label, "%s", device->name);
        print_fact("  compute", "capability %d.%d, %d multiprocessors", device->capability_major,
                   device->capability_minor, device->multiprocessors);
        print_fact("  memory", "%.1f GiB, and %zu KiB shared in each multiprocessor",
                   (double)device->memory_bytes / (1 << 30),
                   device->shared_bytes_per_multiprocessor >> 10);
        print_fact("  CUDA", "driver %s, runtime %s", cuda_version(device->driver_version).text,
                   cuda_version(device->runtime_version).text);
    } else {
        print_fact("CPU", "%s, %u thread%s", device->name, device->threads,
                   device->threads == 1 ? "" : "s");
    }
    if (!measures)
        return;
    const struct device_bench *bench = &measures->device;
    print_fact("  copy", "%.1f GB/s, read plus written", bench->copy_bytes_per_second / 1e9);
    print_fact("  prefix sum", "%zu items in %.3f ms, equal to the CPU's serial sum (%.3f ms)",
               bench->prefix_sum_length, 1e3 * bench->prefix_sum_seconds,
               1e3 * bench->serial_prefix_sum_seconds);
    print_fact("  search", "%.2f million moves/s on %s", measures->moves_per_second / 1e6,
               bench_table);
}

static void json_put_device(json_object *object, const struct device *device,
                            const struct measures *measures)
{
    json_put_text(object, "name", device->name);
    if (device->kind == DEVICE_CUDA) {
        json_put_count(object, "ordinal", (uint64_t)device->ordinal);
        json_put_text(object, "compute_capability",
                      dotted(device->capability_major, device->capability_minor).text);
        json_put_count(object, "multiprocessors", (uint64_t)device->multiprocessors);
        json_put_count(object, "memory_bytes", device->memory_bytes);
        json_put_text(object, "driver_version", cuda_version(device->driver_version).text);
        json_put_text(object, "runtime_version", cuda_version(device->runtime_version).text);
    } else {
        json_put_count(object, "threads", device->threads);
    }
    if (!measures)
        return;
    const struct device_bench *bench = &measures->device;
    json_put_real(object, "copy_bytes_per_second", bench->copy_bytes_per_second);
    json_put_count(object, "prefix_sum_length", bench->prefix_sum_length);
    json_put_real(object, "prefix_sum_seconds", bench->prefix_sum_seconds);
    json_put_real(object, "serial_prefix_sum_seconds", bench->serial_prefix_sum_seconds);
    json_put_real(object, "moves_per_second", measures->moves_per_second);
}

static bool describe(const struct device *device, const struct options *options, json_object *entry,
                     struct error *err)
{
    struct measures measures = {0};
    if (options->bench && !measure(device, options, &measures, err))
        return false;
    if (options->json)
        json_put_device(entry, device, options->bench ? &measures : NULL);
    else
        print_device(device, options->bench ? &measures : NULL);
    return true;
}

static bool describe_gpus(const struct options *options, json_object *result, struct error *err)
{
    struct error why;
    const int count = device_count_gpus(&why);
    json_object *gpus = json_put_array(result, "gpus");
    json_put_text(result, "no_gpu_reason", count ? NULL : why.message);
    if (!count && !options->json)
        print_fact("GPU", "none: %s", why.message);
    for (int ordinal = 0; ordinal < count; ordinal++) {
        struct device gpu;
        json_object *entry = json_append_object(gpus);
        if (device_open_gpu(&gpu, ordinal, &why)) {
            if (!describe(&gpu, options, entry, err))
                return false;
        } else if (options->json) {
            json_put_count(entry, "ordinal", (uint64_t)ordinal);
            json_put_text(entry, "unusable_reason", why.message);
        } else {
            print_fact("GPU", "%d cannot be used: %s", ordinal, why.message);
        }
    }
    return true;
}

enum exit_status command_devices(const struct options *options, struct error *err)
{
    json_object *result = json_object_new_object();
    const struct device cpu = device_cpu(options->threads);
    const bool ok = describe_gpus(options, result, err) &&
                    describe(&cpu, options, json_put_object(result, "cpu"), err);
    if (ok && options->json)
        json_print(result);
    else
        json_object_put(result);
    return ok ? STATUS_DONE : exit_status_of(err);
}
