#include "search/batch.h"

#include "core/memory.h"
#include "search/epoch.h"
#include "search/exchange.h"
#include "search/harvest.h"
#include "search/review.h"
#include "search/sweeping.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct batch *batch_create(const struct device *device, struct ranks *ranks,
                           struct transport *transport, struct error *err)
{
    const struct batch batch = {.ranks = ranks,
                                .transport = transport,
                                .device = device,
                                .backend = backend_create(device, err)};
    return batch.backend ? duplicate(&batch, 1, sizeof batch) : NULL;
}

static void free_instance(struct instance *instance)
{
    if (instance->placed)
        backend_remove_population(instance->batch->backend, instance->population);
    backend_remove_table(instance->batch->backend, &instance->sweep_table);
    sweepers_free(&instance->sweepers);
    encoding_free(&instance->encoding);
    seeds_free(&instance->seeds);
    champions_free(&instance->champions);
    free(instance->archipelago.attempt_of);
    free(instance->local.summaries);
    free(instance);
}

void batch_destroy(struct batch *batch)
{
    if (!batch)
        return;
    for (size_t i = 0; i < batch->count; i++)
        free_instance(batch->instances[i]);
    backend_destroy(batch->backend);
    free(batch->instances);
    free(batch);
}

static bool check_settings(const struct table *table, const struct search_settings *settings,
                           const struct given_circuits *given, struct error *err)
{
    const struct ports *ports = &table->ports;
    const struct circuit *from = given->from;
    assert(settings->levels >= 1 && settings->levels <= MAX_LEVELS && settings->population);
    if (settings->islands < settings->levels)
        return refuse(err, "a front of %u bounds needs at least as many islands", settings->levels);
    if (settings->migrants > settings->population)
        return refuse(err, "--migrants %u is more than an island's --population of %u",
                      settings->migrants, settings->population);
    if (settings->start == START_CIRCUIT && !from && !given->netlist)
        return refuse(err, "--start circuit needs --from");
    if (from && (from->ports.num_inputs != ports->num_inputs ||
                 from->ports.num_outputs != ports->num_outputs))
        return refuse(
            err,
            "the circuit to start from has %u inputs and %u outputs, but the table has %u and %u",
            from->ports.num_inputs, from->ports.num_outputs, ports->num_inputs, ports->num_outputs);
    return true;
}

struct instance *batch_add(struct batch *batch, const struct table *table,
                           const struct search_settings *settings,
                           const struct given_circuits *given, struct error *err)
{
    const struct given_circuits circuits = given ? *given : (struct given_circuits){0};
    if (!goal_fits_table(&settings->goal, table, err) ||
        !check_settings(table, settings, &circuits, err))
        return NULL;
    const struct block block =
        ranks_block(batch->ranks, ranks_self(batch->ranks), settings->islands);
    struct instance *instance = allocate(1, sizeof *instance);
    instance->batch = batch;
    instance->settings = *settings;
    instance->table = table;
    instance->given = circuits;
    pricing_init(&instance->pricing, &settings->goal.gates);
    champions_init(&instance->champions, table, &instance->settings, &instance->pricing);
    instance->archipelago.attempt_of = allocate(settings->islands, sizeof(uint8_t));
    instance->local =
        (struct local_islands){batch->ranks, block, allocate(block.count, sizeof(struct summary))};
    batch->instances = reallocate(batch->instances, batch->count + 1, sizeof(struct instance *));
    batch->instances[batch->count++] = instance;
    return instance;
}

void batch_remove(struct batch *batch, struct instance *instance)
{
    size_t place = 0;
    while (place < batch->count && batch->instances[place] != instance)
        place++;
    assert(place < batch->count);
    batch->instances[place] = batch->instances[--batch->count];
    free_instance(instance);
}

static enum outcome evolve(struct batch *batch, const struct deadline *deadline, struct error *err)
{
    if (deadline_passed(deadline))
        return OUTCOME_STOPPED;
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(struct job));
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(struct task));
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    struct order_lists lists = {jobs, tasks, seeds};
    for (size_t i = 0; i < batch->count; i++) {
        if (!place_instance(batch->instances[i], err))
            return OUTCOME_FAILED;
        add_orders(batch->instances[i], &lists);
    }
    const struct orders orders = {(const struct job *)jobs->data,
                                  (const struct task *)tasks->data,
                                  (const uint32_t *)seeds->data,
                                  jobs->len,
                                  tasks->len,
                                  seeds->len};
    enum outcome outcome = backend_evolve(batch->backend, &orders, deadline, err);
    for (size_t i = 0; outcome == OUTCOME_DONE && i < batch->count; i++)
        outcome = sweep_instance(batch->instances[i], deadline, err);
    return outcome;
}

static bool take_in_epoch(struct batch *batch, struct error *err)
{
    struct instance *const *instances = batch->instances;
    backend_keep_epoch(batch->backend);
    for (size_t i = 0; i < batch->count; i++) {
        instances[i]->status.epochs++;
        instances[i]->archipelago.has_walkers = true;
    }
    if (!review_instances(batch->backend, instances, batch->count, err))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        take_stock(instances[i]);
    if (!harvest_epoch_bests(batch, err))
        return false;
    for (size_t i = 0; i < batch->count; i++) {
        if (!take_in_sweeps(instances[i], err))
            return false;
        const struct context context = context_of(instances[i]);
        advance_sweepers(&instances[i]->sweepers, &context);
        advance_attempts(&instances[i]->archipelago, &context);
    }
    /* The parents' weights go by the attempts as they are now, as they will after a resume. */
    return reweigh_instances(batch->backend, instances, batch->count, err) &&
           exchange_between_islands(batch, err);
}

/* Collective. Half of a rank's part of its device, on the rank that has least. */
static uint64_t memory_for_sweeps(const struct batch *batch)
{
    const struct device *own = batch->device;
    g_autofree struct device *devices = ranks_gather_on_host(batch->ranks, own, sizeof *own);
    unsigned sharers = 0;
    for (unsigned rank = 0; rank < ranks_host_count(batch->ranks); rank++)
        sharers += memcmp(devices[rank].uuid, own->uuid, sizeof own->uuid) == 0;
    uint64_t bytes = 1 + own->memory_bytes / 2 / greater(sharers, 1);
    ranks_min(batch->ranks, &bytes, 1);
    return bytes;
}

enum outcome batch_epoch(struct batch *batch, const struct deadline *deadline, struct error *err)
{
    if (!batch->sweep_bytes)
        batch->sweep_bytes = memory_for_sweeps(batch);
    const enum outcome outcome =
        ranks_worst_outcome(batch->ranks, evolve(batch, deadline, err), err);
    const bool ok = outcome != OUTCOME_DONE || take_in_epoch(batch, err);
    for (size_t i = 0; i < batch->count; i++)
        drop_sweeps(batch->instances[i]);
    return ok ? outcome : OUTCOME_FAILED;
}

struct traffic batch_traffic(const struct batch *batch)
{
    return batch->traffic;
}

size_t batch_device_bytes(const struct batch *batch)
{
    return backend_population_bytes(batch->backend);
}
