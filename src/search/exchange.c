#include "search/exchange.h"

#include "core/clock.h"
#include "core/memory.h"
#include "search/migration.h"
#include "search/review.h"
#include "search/selection.h"
#include "search/shipping.h"

#include <stdlib.h>

/* The instances for which one kind of exchange is due. */
struct round {
    struct instance **instances;
    struct convoy *convoys;
    size_t count;
};

static bool is_due(const struct instance *instance, enum hop_kind kind)
{
    const struct search_settings *settings = &instance->settings;
    const bool selects = kind == HOP_SELECTION;
    const unsigned interval = selects ? settings->selection_interval : settings->migration_interval;
    return interval && instance->status.epochs % interval == 0 &&
           settings->islands > instance->archipelago.num_attempts &&
           (selects || (settings->topology != TOPOLOGY_NONE && settings->migrants));
}

static struct round begin_round(const struct batch *batch, enum hop_kind kind)
{
    struct round round = {allocate(batch->count, sizeof(struct instance *)),
                          allocate(batch->count, sizeof(struct convoy)), 0};
    for (size_t i = 0; i < batch->count; i++) {
        struct instance *instance = batch->instances[i];
        const struct search_settings *settings = &instance->settings;
        if (!is_due(instance, kind))
            continue;
        round.instances[round.count] = instance;
        round.convoys[round.count++] = (struct convoy){
            .population = instance->population,
            .islands = settings->islands,
            .walkers = kind == HOP_SELECTION ? settings->population : settings->migrants,
            .box_words = largest_record(&instance->archipelago),
            .epoch = (uint32_t)instance->status.epochs,
            .routes = allocate(settings->islands, sizeof(struct route))};
    }
    return round;
}

static void end_round(struct round *round)
{
    for (size_t i = 0; i < round->count; i++)
        free(round->convoys[i].routes);
    free(round->convoys);
    free(round->instances);
}

/* One prefix sum on the device serves all the instances. */
static bool route_selection(struct backend *backend, struct round *round, struct error *err)
{
    size_t *firsts = allocate(round->count + 1, sizeof *firsts);
    for (size_t i = 0; i < round->count; i++)
        firsts[i + 1] = firsts[i] + round->instances[i]->local.block.count;
    uint64_t *sums = allocate(firsts[round->count], sizeof *sums);
    for (size_t i = 0; i < round->count; i++) {
        const struct instance *instance = round->instances[i];
        const struct context context = context_of(instance);
        weigh_islands(&instance->archipelago, &context, &instance->local, sums + firsts[i]);
    }
    const bool ok = backend_prefix_sum(backend, sums, firsts[round->count], err);
    for (size_t i = 0; ok && i < round->count; i++) {
        struct instance *instance = round->instances[i];
        const struct context context = context_of(instance);
        round->convoys[i].num_routes =
            select_islands(&instance->archipelago, &context, &instance->local, sums + firsts[i],
                           firsts[i] ? sums[firsts[i] - 1] : 0, round->convoys[i].routes);
    }
    free(firsts);
    free(sums);
    return ok;
}

static void route_migration(struct round *round)
{
    for (size_t i = 0; i < round->count; i++) {
        const struct instance *instance = round->instances[i];
        round->convoys[i].num_routes =
            route_migrants(&instance->archipelago, &instance->settings, instance->status.epochs,
                           round->convoys[i].routes);
    }
}

static bool exchange(struct batch *batch, enum hop_kind kind, struct error *err)
{
    const struct carrier carrier = {batch->backend, batch->ranks, batch->transport,
                                    &batch->traffic.bytes_sent};
    struct round round = begin_round(batch, kind);
    if (kind == HOP_MIGRATION)
        route_migration(&round);
    const bool ok =
        !round.count || ((kind == HOP_MIGRATION || route_selection(batch->backend, &round, err)) &&
                         ship_walkers(&carrier, round.convoys, round.count, kind, err) &&
                         review_instances(batch->backend, round.instances, round.count, err));
    end_round(&round);
    return ok;
}

/* Selection comes first, because it goes by the census, which migration would outdate. */
bool exchange_between_islands(struct batch *batch, struct error *err)
{
    const double began = clock_seconds();
    const bool ok = exchange(batch, HOP_SELECTION, err) && exchange(batch, HOP_MIGRATION, err);
    batch->traffic.seconds += clock_seconds() - began;
    return ok;
}
