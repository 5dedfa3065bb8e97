#include "search/instance.h"

#include "core/clock.h"
#include "core/memory.h"
#include "search/attempts.h"
#include "search/champions.h"
#include "search/exchange.h"
#include "search/jobs.h"
#include "search/schedule.h"

#include <stdlib.h>

static bool check_settings(const struct instance *instance, struct error *err)
{
    const struct search_settings *settings = &instance->settings;
    const struct bounds *bounds = &settings->goal.bounds;
    const struct encoding *encoding = &instance->encoding;
    if (settings->islands < settings->levels)
        return refuse(err, "a front of %u bounds needs at least as many islands", settings->levels);
    if (settings->migrants > settings->population)
        return refuse(err, "--migrants %u is more than an island's --population of %u",
                      settings->migrants, settings->population);
    const uint64_t allowed =
        bounds->metric == METRIC_RATE ? bounds_error_budget(bounds, encoding->specified_rows) : 0;
    if (encoding->hopeless_rows > allowed)
        return refuse(err,
                      "%zu of the %zu rows contradict others, which is more than may be wrong; "
                      "raise --max-error rate=P",
                      encoding->hopeless_rows, encoding->specified_rows);
    return true;
}

struct batch {
    const struct device *device;
    struct ranks *ranks;
    struct transport *transport;
    struct instance **instances;
    size_t count;
};

struct batch *batch_create(const struct device *device, struct ranks *ranks,
                           struct transport *transport, struct error *err)
{
    (void)err;
    const struct batch batch = {.device = device, .ranks = ranks, .transport = transport};
    return duplicate(&batch, 1, sizeof batch);
}

struct instance *batch_add(struct batch *batch, const struct table *table,
                           const struct search_settings *settings, const struct circuit *from,
                           struct error *err)
{
    if (!goal_fits_table(&settings->goal, table, err))
        return NULL;
    struct instance *instance = allocate(1, sizeof *instance);
    instance->settings = *settings;
    instance->table = table;
    instance->from = from;
    instance->device = batch->device;
    instance->ranks = batch->ranks;
    instance->transport = batch->transport;
    instance->block = ranks_block(batch->ranks, ranks_self(batch->ranks), settings->islands);
    instance->attempt_of = allocate(settings->islands, sizeof *instance->attempt_of);
    instance->summaries = allocate(instance->block.count, sizeof *instance->summaries);
    instance->tasks = allocate(instance->block.count, sizeof *instance->tasks);
    batch->instances = reallocate(batch->instances, batch->count + 1, sizeof(struct instance *));
    return batch->instances[batch->count++] = instance;
}

enum outcome instance_prepare(struct instance *instance, const struct deadline *deadline,
                              struct error *err)
{
    if (deadline_passed(deadline))
        return OUTCOME_STOPPED;
    encoding_init(&instance->encoding, instance->table, &instance->settings.goal);
    if (check_settings(instance, err) && prepare_sources(instance, instance->from, err))
        instance->backend =
            backend_create(instance->device, &instance->encoding.problem, instance->block.count,
                           instance->settings.population, err);
    if (!instance->backend)
        return OUTCOME_FAILED;
    found_archipelago(instance);
    instance->status.prepared = true;
    return review_islands(instance, err) ? OUTCOME_DONE : OUTCOME_FAILED;
}

static void instance_destroy(struct instance *instance)
{
    if (!instance)
        return;
    backend_destroy(instance->backend);
    encoding_free(&instance->encoding);
    for (unsigned source = 0; source < FIXED_SOURCES; source++)
        circuit_free(instance->sources + source);
    for (unsigned level = 0; level < MAX_LEVELS; level++)
        circuit_free(&instance->champions[level].circuit);
    free(instance->attempt_of);
    free(instance->summaries);
    free(instance->tasks);
    free(instance);
}

static bool evolve_islands(struct instance *instance, struct error *err)
{
    struct job jobs[MAX_ATTEMPTS] = {{0}};
    for (unsigned i = 0; i < instance->archipelago.num_attempts; i++)
        jobs[i] = attempt_job(instance, instance->archipelago.attempts + i);
    for (struct task *task = instance->tasks; task < instance->tasks + instance->num_tasks; task++)
        size_task(instance, jobs + task->attempt, instance->summaries + task->island, task);
    return backend_evolve(instance->backend, jobs, instance->tasks, instance->num_tasks, err);
}

static void update_status(struct instance *instance)
{
    const struct archipelago *archipelago = &instance->archipelago;
    uint64_t nearest = UINT64_MAX;
    for (const struct attempt *attempt = archipelago->attempts;
         attempt < archipelago->attempts + archipelago->num_attempts; attempt++) {
        instance->status.moves += attempt->census.sum.moves;
        if (attempt->growing && attempt->census.least.nearest < nearest)
            nearest = attempt->census.least.nearest;
    }
    instance->status.wrong_rows = nearest == UINT64_MAX ? 0 : nearest >> 32;
    instance->status.growing_gates = nearest == UINT64_MAX ? 0 : (uint32_t)nearest;
}

static bool is_due(const struct instance *instance, unsigned interval)
{
    return interval && instance->status.epochs % interval == 0;
}

/* Selection comes first, because it goes by the census, which migration would outdate. */
static bool exchange(struct instance *instance, struct error *err)
{
    const struct search_settings *settings = &instance->settings;
    const double began = clock_seconds();
    const bool migrates = settings->topology != TOPOLOGY_NONE && settings->migrants &&
                          is_due(instance, settings->migration_interval);
    const bool selects = settings->islands > instance->archipelago.num_attempts &&
                         is_due(instance, settings->selection_interval);
    const bool ok =
        (!selects || select_globally(instance, err)) && (!migrates || migrate(instance, err));
    instance->traffic.seconds += clock_seconds() - began;
    return ok;
}

static bool instance_epoch(struct instance *instance, struct error *err)
{
    if (!plant_fresh_attempts(instance, err) || !evolve_islands(instance, err))
        return false;
    instance->status.epochs++;
    instance->archipelago.has_walkers = true;
    if (!review_islands(instance, err))
        return false;
    take_census(instance);
    update_status(instance);
    if (!collect_epoch_bests(instance, err))
        return false;
    advance_attempts(instance);
    /* The parents' weights go by the attempts as they are now, as they will after a resume. */
    return review_islands(instance, err) && exchange(instance, err);
}

const struct search_status *instance_status(const struct instance *instance)
{
    return &instance->status;
}

const struct champion *instance_champion(const struct instance *instance, unsigned level)
{
    return instance->champions + level;
}

bool instance_exhausted(const struct instance *instance)
{
    for (unsigned level = 0; level < instance->settings.levels; level++)
        if (instance->champion_prices[level])
            return false;
    return true;
}

struct island_view instance_island(const struct instance *instance, unsigned local_island)
{
    const uint8_t index = instance->attempt_of[instance->block.first + local_island];
    if (index == ASLEEP || instance->archipelago.attempts[index].fresh)
        return (struct island_view){.start = START_MIXED};
    const struct attempt *attempt = instance->archipelago.attempts + index;
    const struct summary *summary = instance->summaries + local_island;
    return (struct island_view){.start = attempt->start,
                                .level = attempt->level,
                                .gates = summary->gates,
                                .sample_rows = attempt->regime == REGIME_WHOLE
                                                   ? (uint32_t)instance->encoding.specified_rows
                                                   : summary->rows,
                                .temperature_thousandths = attempt_temperature(instance, attempt),
                                .correct = !summary->failing_rows};
}

void batch_remove(struct batch *batch, struct instance *instance)
{
    size_t kept = 0;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->instances[i] != instance)
            batch->instances[kept++] = batch->instances[i];
    batch->count = kept;
    instance_destroy(instance);
}

void batch_destroy(struct batch *batch)
{
    if (!batch)
        return;
    for (size_t i = 0; i < batch->count; i++)
        instance_destroy(batch->instances[i]);
    free(batch->instances);
    free(batch);
}

enum outcome batch_epoch(struct batch *batch, const struct deadline *deadline, struct error *err)
{
    uint64_t in_time = !deadline_passed(deadline);
    ranks_min(batch->ranks, &in_time, 1);
    if (!in_time)
        return OUTCOME_STOPPED;
    for (size_t i = 0; i < batch->count; i++)
        if (!instance_epoch(batch->instances[i], err))
            return OUTCOME_FAILED;
    return OUTCOME_DONE;
}

struct traffic batch_traffic(const struct batch *batch)
{
    struct traffic sum = {0};
    for (size_t i = 0; i < batch->count; i++) {
        sum.seconds += batch->instances[i]->traffic.seconds;
        sum.bytes_sent += batch->instances[i]->traffic.bytes_sent;
    }
    return sum;
}
