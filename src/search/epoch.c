#include "search/epoch.h"

#include "search/jobs.h"
#include "search/streams.h"

#include <stdlib.h>

static void add_job(const struct context *context, struct attempt *attempt,
                    struct order_lists *lists)
{
    const size_t seed = lists->seeds->len;
    if (attempt->fresh) {
        uint32_t *record = plant_attempt(attempt, context);
        g_array_append_vals(lists->seeds, record,
                            record_words(&context->encoding->problem, (struct walker *)record));
        free(record);
    }
    struct job job = attempt_job(context, attempt);
    job.seed = seed;
    g_array_append_val(lists->jobs, job);
}

void add_orders(struct instance *instance, struct order_lists *lists)
{
    struct archipelago *archipelago = &instance->archipelago;
    const struct local_islands *local = &instance->local;
    const struct context context = context_of(instance);
    const uint32_t first_job = lists->jobs->len;
    for (unsigned i = 0; i < archipelago->num_attempts; i++)
        add_job(&context, archipelago->attempts + i, lists);
    for (uint32_t island = 0; island < local->block.count; island++) {
        const uint8_t attempt = archipelago->attempt_of[local->block.first + island];
        if (attempt == ASLEEP)
            continue;
        struct task task = {.population = instance->population,
                            .job = first_job + attempt,
                            .island = island,
                            .stream = stream_for(instance->settings.seed, FOR_ISLAND, context.epoch,
                                                 local->block.first + island)};
        size_task(&context, archipelago->attempts + attempt,
                  &g_array_index(lists->jobs, struct job, task.job), local->summaries + island,
                  &task);
        g_array_append_val(lists->tasks, task);
    }
}

void take_stock(struct instance *instance)
{
    struct search_status *status = &instance->status;
    struct archipelago *archipelago = &instance->archipelago;
    take_census(archipelago, &instance->local, instance->settings.population);
    const struct attempt *const end = archipelago->attempts + archipelago->num_attempts;
    uint64_t nearest = UINT64_MAX;
    uint32_t lead[MAX_LEVELS];
    for (unsigned level = 0; level < MAX_LEVELS; level++)
        lead[level] = NO_PRICE;
    for (const struct attempt *attempt = archipelago->attempts; attempt < end; attempt++) {
        lead[attempt->level] = lesser(lead[attempt->level], latest_best_price(attempt));
        if (attempt->growing && attempt->census.least.nearest < nearest)
            nearest = attempt->census.least.nearest;
    }
    for (const struct attempt *attempt = archipelago->attempts; attempt < end; attempt++) {
        status->moves += attempt->census.sum.moves;
        if (latest_best_price(attempt) == lead[attempt->level])
            status->leader_moves += attempt->census.sum.moves;
    }
    status->wrong_rows = nearest == UINT64_MAX ? 0 : nearest >> 32;
    status->growing_gates = nearest == UINT64_MAX ? 0 : (uint32_t)nearest;
}
