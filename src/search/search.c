#include "search/search.h"

#include "core/clock.h"
#include "core/memory.h"
#include "search/attempts.h"
#include "search/champions.h"
#include "search/exchange.h"
#include "search/jobs.h"
#include "search/schedule.h"

#include <stdlib.h>
#include <unistd.h>

unsigned search_default_population(const struct device *device)
{
    if (device->kind != DEVICE_CUDA)
        return 1;
    const uint32_t fitting = (uint32_t)(device->shared_bytes_per_multiprocessor / WALKER_BYTES);
    return greater(1, lesser(fitting, MULTIPROCESSOR_WALKERS));
}

/* On a CPU this follows the host's cores, not --threads, so that the thread count changes nothing.
 */
unsigned search_default_islands(const struct device *device, unsigned population,
                                unsigned ranks_on_host)
{
    if (device->kind == DEVICE_CUDA)
        return greater(1, device->multiprocessors * search_default_population(device) / population);
    const unsigned cores = greater(1, (unsigned)sysconf(_SC_NPROCESSORS_ONLN) / ranks_on_host);
    return greater(2, cores / population);
}

static bool check_settings(const struct search *search, struct error *err)
{
    const struct search_settings *settings = &search->settings;
    const struct bounds *bounds = &settings->goal.bounds;
    const struct encoding *encoding = &search->encoding;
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

struct search *search_create(const struct table *table, const struct search_settings *settings,
                             const struct circuit *from, const struct device *device,
                             struct ranks *ranks, struct transport *transport, struct error *err)
{
    if (!goal_fits_table(&settings->goal, table, err))
        return NULL;
    struct search *search = allocate(1, sizeof *search);
    search->settings = *settings;
    search->table = table;
    search->ranks = ranks;
    search->transport = transport;
    search->block = ranks_block(ranks, ranks_self(ranks), settings->islands);
    search->attempt_of = allocate(settings->islands, sizeof *search->attempt_of);
    search->summaries = allocate(search->block.count, sizeof *search->summaries);
    search->tasks = allocate(search->block.count, sizeof *search->tasks);
    encoding_init(&search->encoding, table, &settings->goal);
    if (check_settings(search, err) && prepare_sources(search, from, err))
        search->backend = backend_create(device, &search->encoding.problem, search->block.count,
                                         settings->population, err);
    if (search->backend)
        found_archipelago(search);
    if (ranks_agree(ranks, search->backend && review_islands(search, err), err))
        return search;
    search_destroy(search);
    return NULL;
}

void search_destroy(struct search *search)
{
    if (!search)
        return;
    backend_destroy(search->backend);
    encoding_free(&search->encoding);
    for (unsigned source = 0; source < FIXED_SOURCES; source++)
        circuit_free(search->sources + source);
    for (unsigned level = 0; level < MAX_LEVELS; level++)
        circuit_free(&search->champions[level].circuit);
    free(search->attempt_of);
    free(search->summaries);
    free(search->tasks);
    free(search);
}

static bool evolve_islands(struct search *search, struct error *err)
{
    struct job jobs[MAX_ATTEMPTS] = {{0}};
    for (unsigned i = 0; i < search->archipelago.num_attempts; i++)
        jobs[i] = attempt_job(search, search->archipelago.attempts + i);
    for (struct task *task = search->tasks; task < search->tasks + search->num_tasks; task++)
        size_task(search, jobs + task->attempt, search->summaries + task->island, task);
    return backend_evolve(search->backend, jobs, search->tasks, search->num_tasks, err);
}

static void update_status(struct search *search)
{
    const struct archipelago *archipelago = &search->archipelago;
    uint64_t nearest = UINT64_MAX;
    for (const struct attempt *attempt = archipelago->attempts;
         attempt < archipelago->attempts + archipelago->num_attempts; attempt++) {
        search->status.moves += attempt->census.sum.moves;
        if (attempt->growing && attempt->census.least.nearest < nearest)
            nearest = attempt->census.least.nearest;
    }
    search->status.wrong_rows = nearest == UINT64_MAX ? 0 : nearest >> 32;
    search->status.growing_gates = nearest == UINT64_MAX ? 0 : (uint32_t)nearest;
}

static bool is_due(const struct search *search, unsigned interval)
{
    return interval && search->status.epochs % interval == 0;
}

/* Selection comes first, because it goes by the census, which migration would outdate. */
static bool exchange(struct search *search, struct error *err)
{
    const struct search_settings *settings = &search->settings;
    const double began = clock_seconds();
    const bool migrates = settings->topology != TOPOLOGY_NONE && settings->migrants &&
                          is_due(search, settings->migration_interval);
    const bool selects = settings->islands > search->archipelago.num_attempts &&
                         is_due(search, settings->selection_interval);
    const bool ok =
        (!selects || select_globally(search, err)) && (!migrates || migrate(search, err));
    search->status.exchange_seconds += clock_seconds() - began;
    return ok;
}

bool search_epoch(struct search *search, struct error *err)
{
    if (!plant_fresh_attempts(search, err) || !evolve_islands(search, err))
        return false;
    search->status.epochs++;
    search->archipelago.has_walkers = true;
    if (!review_islands(search, err))
        return false;
    take_census(search);
    update_status(search);
    if (!collect_epoch_bests(search, err))
        return false;
    advance_attempts(search);
    /* The parents' weights go by the attempts as they are now, as they will after a resume. */
    return review_islands(search, err) && exchange(search, err);
}

const struct search_status *search_status(const struct search *search)
{
    return &search->status;
}

const struct champion *search_champion(const struct search *search, unsigned level)
{
    return search->champions + level;
}

bool search_exhausted(const struct search *search)
{
    for (unsigned level = 0; level < search->settings.levels; level++)
        if (search->champion_prices[level])
            return false;
    return true;
}

struct island_view search_island(const struct search *search, unsigned local_island)
{
    const uint8_t index = search->attempt_of[search->block.first + local_island];
    if (index == ASLEEP || search->archipelago.attempts[index].fresh)
        return (struct island_view){.start = START_MIXED};
    const struct attempt *attempt = search->archipelago.attempts + index;
    const struct summary *summary = search->summaries + local_island;
    return (struct island_view){.start = attempt->start,
                                .level = attempt->level,
                                .gates = summary->gates,
                                .sample_rows = attempt->regime == REGIME_WHOLE
                                                   ? (uint32_t)search->encoding.specified_rows
                                                   : summary->rows,
                                .temperature_thousandths = attempt_temperature(search, attempt),
                                .correct = !summary->failing_rows};
}
