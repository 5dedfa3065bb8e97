#include "search/exchange.h"

#include "core/memory.h"
#include "search/attempts.h"
#include "search/schedule.h"
#include "search/shipping.h"
#include "search/streams.h"

#include <stdlib.h>

enum {
    MOST_OFFSPRING = 8,     /* of an island, so that what a rank sends does not grow with the run */
    ISLAND_WEIGHT = 1 << 20 /* of each island of an attempt's share */
};

/* How far along its attempt's islands a migrant goes. The torus is a twisted one, which closes for
 * any number of islands, and its two directions take turns. */
static uint32_t migration_step(const struct instance *instance, uint32_t attempt, uint32_t islands)
{
    const struct search_settings *settings = &instance->settings;
    const uint64_t round = instance->status.epochs / settings->migration_interval;
    if (settings->topology == TOPOLOGY_RANDOM) {
        struct stream stream = stream_for(settings->seed, FOR_MIGRATION, round, attempt);
        return 1 + draw_below(&stream, islands - 1);
    }
    uint32_t width = 1;
    while (settings->topology == TOPOLOGY_TORUS && round % 2 &&
           (width + 1) * (width + 1) <= islands)
        width++;
    return width;
}

bool migrate(struct instance *instance, struct error *err)
{
    const struct search_settings *settings = &instance->settings;
    uint32_t *members = allocate(settings->islands, sizeof *members);
    struct route *routes = allocate(settings->islands, sizeof *routes);
    size_t count = 0;
    for (uint32_t attempt = 0; attempt < instance->archipelago.num_attempts; attempt++) {
        uint32_t size = 0;
        for (uint32_t island = 0; island < settings->islands; island++)
            if (instance->attempt_of[island] == attempt)
                members[size++] = island;
        if (size < 2)
            continue;
        const uint32_t step = migration_step(instance, attempt, size);
        for (uint32_t i = 0; i < size; i++)
            routes[count++] = (struct route){members[i], members[(i + step) % size]};
    }
    const bool ok = ship_walkers(instance, routes, count, settings->migrants, HOP_MIGRATION, err);
    free(members);
    free(routes);
    return ok && review_islands(instance, err);
}

/* Fitness is measured from the attempt's best, and the attempt's weights are scaled to its share.
 * Returns the sum of the shares. */
static uint64_t set_pressures(struct instance *instance, struct pressure *pressures)
{
    const struct archipelago *archipelago = &instance->archipelago;
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        const struct attempt *attempt = archipelago->attempts + i;
        const uint32_t best = (uint32_t)(attempt->census.least.leader >> 32);
        const uint32_t spread =
            (uint32_t)(attempt->census.sum.fitness / attempt->census.sum.islands - best);
        const uint32_t half_life =
            attempt_half_life(instance, attempt, instance->settings.selection_interval);
        /* Any stronger, and too few islands would survive to refill the attempt. */
        pressures[i] = (struct pressure){best, greater(half_life, spread / 2), 1 << 16};
    }
    uint64_t sums[MAX_ATTEMPTS] = {0}, awake = 0;
    for (unsigned i = 0; i < instance->num_tasks; i++) {
        const struct task *task = instance->tasks + i;
        sums[task->attempt] += island_weight(pressures, (uint8_t)task->attempt,
                                             instance->summaries[task->island].fitness);
    }
    ranks_sum(instance->ranks, sums, archipelago->num_attempts);
    uint32_t shares[MAX_ATTEMPTS];
    share_islands(instance, shares);
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        pressures[i].scale = ((uint64_t)shares[i] * ISLAND_WEIGHT << 16) / sums[i];
        awake += shares[i];
    }
    return awake;
}

/* What an island may not have goes to the next ones of its attempt that survive, so few sleep. */
static void limit_offspring(const struct instance *instance, uint8_t *offspring)
{
    uint32_t surplus[MAX_ATTEMPTS] = {0};
    for (unsigned lap = 0; lap < 2; lap++)
        for (uint32_t island = 0; island < instance->settings.islands; island++) {
            if (!offspring[island])
                continue;
            uint32_t *const left = surplus + instance->attempt_of[island];
            *left += offspring[island];
            offspring[island] = (uint8_t)lesser(*left, MOST_OFFSPRING);
            *left -= offspring[island];
        }
}

/* How many copies of each island of the run there should be. Only these counts are shared. */
static bool draw_offspring(struct instance *instance, uint8_t *offspring, struct error *err)
{
    struct pressure pressures[MAX_ATTEMPTS] = {{0}};
    const uint64_t awake = set_pressures(instance, pressures);
    uint64_t weight = 0;
    if (!backend_weigh(instance->backend, pressures, instance->attempt_of + instance->block.first,
                       &weight, err))
        return false;
    const struct prefix prefix = ranks_prefix_sum(instance->ranks, weight);
    struct stream stream =
        stream_for(instance->settings.seed, FOR_SELECTION, instance->status.epochs, 0);
    const uint32_t step = (uint32_t)(prefix.total / awake) + 1;
    const struct comb comb = {draw_below(&stream, step), step};
    if (!backend_count_offspring(instance->backend, prefix.before, comb,
                                 offspring + instance->block.first, err))
        return false;
    ranks_share_blocks(instance->ranks, offspring, instance->settings.islands, sizeof *offspring);
    for (unsigned i = 0; i < instance->archipelago.num_attempts; i++) {
        uint8_t *leader =
            offspring + (uint32_t)instance->archipelago.attempts[i].census.least.leader;
        *leader += !*leader;
    }
    limit_offspring(instance, offspring);
    return true;
}

/* An attempt's part in a selection, as the islands are gone through in order. */
struct settlers {
    uint32_t islands; /* that it is to have */
    uint32_t passed;  /* of those, so far */
    uint32_t waiting; /* copies with no island yet */
    uint32_t source;  /* the next of them comes from this island or a later one */
};

/* The attempt with waiting copies that lags most behind an even spread, and by how much: in
 * islands, times the islands of the run. */
static uint8_t neediest_attempt(const struct instance *instance, const struct settlers *attempts,
                                uint32_t island, int64_t *lag)
{
    uint8_t neediest = ASLEEP;
    *lag = INT64_MIN;
    for (uint32_t i = 0; i < instance->archipelago.num_attempts; i++) {
        const int64_t behind = (int64_t)attempts[i].islands * (island + 1) -
                               (int64_t)attempts[i].passed * instance->settings.islands;
        if (attempts[i].waiting && behind > *lag) {
            *lag = behind;
            neediest = (uint8_t)i;
        }
    }
    return neediest;
}

/* An island with offspring stays, and its further copies go to islands that have none; those left
 * over sleep. Every attempt is kept evenly spread, so that any block of islands is equally busy.
 * Uses up `offspring`. */
static size_t route_copies(struct instance *instance, uint8_t *offspring, struct route *routes)
{
    const unsigned islands = instance->settings.islands;
    uint8_t *const attempt_of = instance->attempt_of;
    struct settlers attempts[MAX_ATTEMPTS] = {{0}};
    size_t vacancies = 0, waiting = 0, count = 0;
    for (uint32_t island = 0; island < islands; island++) {
        const uint32_t copies = offspring[island];
        vacancies += !copies;
        if (copies) {
            attempts[attempt_of[island]].islands += copies;
            attempts[attempt_of[island]].waiting += copies - 1;
            waiting += copies - 1;
        }
    }
    for (uint32_t island = 0; island < islands; island++) {
        if (!offspring[island]) {
            int64_t lag = 0;
            const uint8_t index = neediest_attempt(instance, attempts, island, &lag);
            const bool settled = index != ASLEEP && (waiting >= vacancies || 2 * lag >= islands);
            vacancies--;
            attempt_of[island] = settled ? index : ASLEEP;
            if (!settled)
                continue;
            struct settlers *attempt = attempts + index;
            while (attempt_of[attempt->source] != index || offspring[attempt->source] < 2)
                attempt->source++;
            offspring[attempt->source]--;
            attempt->waiting--;
            waiting--;
            routes[count++] = (struct route){attempt->source, island};
        }
        attempts[attempt_of[island]].passed++;
    }
    return count;
}

bool select_globally(struct instance *instance, struct error *err)
{
    const struct search_settings *settings = &instance->settings;
    uint8_t *offspring = allocate(settings->islands, sizeof *offspring);
    struct route *routes = allocate(settings->islands, sizeof *routes);
    const bool ok = draw_offspring(instance, offspring, err) &&
                    ship_walkers(instance, routes, route_copies(instance, offspring, routes),
                                 settings->population, HOP_SELECTION, err);
    free(offspring);
    free(routes);
    return ok && review_islands(instance, err);
}
