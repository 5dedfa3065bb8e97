#include "search/selection.h"

#include "core/memory.h"
#include "search/streams.h"

#include <stdlib.h>

enum { ISLAND_WEIGHT = 1 << 20 }; /* of each island of an attempt's share */

/* Fitness is measured from the attempt's best. */
static uint32_t island_half_life(const struct context *context, const struct attempt *attempt)
{
    const uint32_t best = (uint32_t)(attempt->census.least.leader >> 32);
    const uint32_t spread =
        (uint32_t)(attempt->census.sum.fitness / attempt->census.sum.islands - best);
    const uint32_t half_life =
        attempt_half_life(&context->schedule, attempt, context->settings->selection_interval);
    /* Any stronger, and too few islands would survive to refill the attempt. */
    return greater(half_life, spread / 2);
}

void weigh_islands(const struct archipelago *archipelago, const struct context *context,
                   const struct local_islands *local, uint64_t *weights)
{
    const uint8_t *attempt_of = archipelago->attempt_of + local->block.first;
    uint32_t half_lives[MAX_ATTEMPTS] = {0}, shares[MAX_ATTEMPTS];
    uint64_t sums[MAX_ATTEMPTS] = {0};
    for (unsigned i = 0; i < archipelago->num_attempts; i++)
        half_lives[i] = island_half_life(context, archipelago->attempts + i);
    for (uint32_t island = 0; island < local->block.count; island++) {
        const uint8_t attempt = attempt_of[island];
        weights[island] = 0;
        if (attempt == ASLEEP)
            continue;
        const uint32_t best = (uint32_t)(archipelago->attempts[attempt].census.least.leader >> 32);
        weights[island] =
            selection_weight(local->summaries[island].fitness - best, half_lives[attempt]);
        sums[attempt] += weights[island];
    }
    ranks_sum(local->ranks, sums, archipelago->num_attempts);
    /* Each attempt's weights are scaled to its share. */
    share_islands(archipelago, context, shares);
    for (uint32_t island = 0; island < local->block.count; island++) {
        const uint8_t attempt = attempt_of[island];
        if (weights[island])
            weights[island] = weights[island] * (((uint64_t)shares[attempt] * ISLAND_WEIGHT << 16) /
                                                 sums[attempt]) >>
                              16;
    }
}

static uint64_t pointers_below(struct comb comb, uint64_t weight)
{
    return (weight + comb.step - 1 - comb.offset) / comb.step;
}

uint8_t count_pointers(struct comb comb, uint64_t from, uint64_t to)
{
    const uint64_t count = pointers_below(comb, to) - pointers_below(comb, from);
    return (uint8_t)(count < UINT8_MAX ? count : UINT8_MAX);
}

/* How many copies of each island of the instance there should be. Only these counts are shared. */
static void draw_offspring(const struct context *context, const struct local_islands *local,
                           const uint64_t *sums, uint64_t base, uint8_t *offspring)
{
    const struct block block = local->block;
    const unsigned islands = context->settings->islands;
    const struct prefix prefix =
        ranks_prefix_sum(local->ranks, block.count ? sums[block.count - 1] - base : 0);
    struct stream stream = stream_for(context->settings->seed, FOR_SELECTION, context->epoch, 0);
    const uint32_t step = (uint32_t)(prefix.total / islands) + 1;
    const struct comb comb = {draw_below(&stream, step), step};
    uint64_t from = prefix.before;
    for (uint32_t island = 0; island < block.count; island++) {
        const uint64_t to = prefix.before + sums[island] - base;
        offspring[block.first + island] = count_pointers(comb, from, to);
        from = to;
    }
    ranks_share_blocks(local->ranks, offspring, islands, sizeof *offspring);
}

/* The limit keeps what a rank sends from growing with the run. What an island may not have goes to
 * the next ones of its attempt that survive, so few sleep. */
static void limit_offspring(const struct archipelago *archipelago, const struct context *context,
                            uint8_t *offspring)
{
    uint32_t surplus[MAX_ATTEMPTS] = {0};
    for (unsigned lap = 0; lap < 2; lap++)
        for (uint32_t island = 0; island < context->settings->islands; island++) {
            if (!offspring[island])
                continue;
            uint32_t *const left = surplus + archipelago->attempt_of[island];
            *left += offspring[island];
            offspring[island] = (uint8_t)lesser(*left, context->tuning->most_offspring);
            *left -= offspring[island];
        }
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
static uint8_t neediest_attempt(const struct archipelago *archipelago, unsigned islands,
                                const struct settlers *attempts, uint32_t island, int64_t *lag)
{
    uint8_t neediest = ASLEEP;
    *lag = INT64_MIN;
    for (uint32_t i = 0; i < archipelago->num_attempts; i++) {
        const int64_t behind =
            (int64_t)attempts[i].islands * (island + 1) - (int64_t)attempts[i].passed * islands;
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
static size_t route_copies(struct archipelago *archipelago, unsigned islands, uint8_t *offspring,
                           struct route *routes)
{
    uint8_t *const attempt_of = archipelago->attempt_of;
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
            const uint8_t index = neediest_attempt(archipelago, islands, attempts, island, &lag);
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

size_t select_islands(struct archipelago *archipelago, const struct context *context,
                      const struct local_islands *local, const uint64_t *sums, uint64_t base,
                      struct route *routes)
{
    const unsigned islands = context->settings->islands;
    uint8_t *offspring = allocate(islands, sizeof *offspring);
    draw_offspring(context, local, sums, base, offspring);
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        uint8_t *leader = offspring + (uint32_t)archipelago->attempts[i].census.least.leader;
        *leader += !*leader;
    }
    limit_offspring(archipelago, context, offspring);
    const size_t count = route_copies(archipelago, islands, offspring, routes);
    free(offspring);
    return count;
}
