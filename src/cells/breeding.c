#include "cells/breeding.h"

#include "cells/kit.h"
#include "core/memory.h"

#include <stdlib.h>

enum {
    ISLANDS_A_SEED = 4,
    SHELTERED_PART = 8, /* of a cycle, at its start, with no selection */
    LATENESS_IN_CELLS = 4
};

struct entry {
    struct standing standing;
    uint32_t lot, walker;
    uint32_t first; /* in an island's best entry, the island's first walker */
};

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    const int order =
        stands_better(b->standing, a->standing) - stands_better(a->standing, b->standing);
    const uint64_t first = (uint64_t)a->lot << 32 | a->walker,
                   second = (uint64_t)b->lot << 32 | b->walker;
    return order ? order : (first > second) - (first < second);
}

/* Each island's walkers, the best first. The caller frees them. */
static struct entry *rank_walkers(const struct colony *colony, const struct studio *studio,
                                  struct stream *stream)
{
    struct entry *entries = allocate(count_walkers(colony), sizeof *entries);
    for (uint32_t i = 0; i < count_walkers(colony); i++)
        entries[i] = (struct entry){
            standing_of(&colony->walkers[i].network, studio->kit.technology, colony->max_delay),
            draw(stream), i, 0};
    for (uint32_t first = 0; first < count_walkers(colony); first += colony->population) {
        qsort(entries + first, colony->population, sizeof *entries, compare_entries);
        entries[first].first = first;
    }
    return entries;
}

/* A seed is far behind the circuits that have been annealed, and needs a cycle to catch up. */
static bool may_replace(const struct cell_walker *rival, const struct cell_walker *walker)
{
    return rival->is_new || !walker->is_new;
}

/* Each walker meets a random one of any island, and the further behind it is, the likelier it is
 * to be replaced by it. The heat stays. */
static void select_walkers(struct colony *colony, const struct studio *studio, uint32_t strength,
                           struct stream *stream)
{
    const uint32_t count = count_walkers(colony);
    const uint64_t typical = typical_cost(&studio->kit);
    struct standing *standings = allocate(count, sizeof *standings);
    for (uint32_t i = 0; i < count; i++)
        standings[i] =
            standing_of(&colony->walkers[i].network, studio->kit.technology, colony->max_delay);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t rival = draw_below(stream, count);
        if (!stands_better(standings[rival], standings[i]) ||
            !may_replace(colony->walkers + rival, colony->walkers + i))
            continue;
        const uint64_t lead = standings[i].lateness != standings[rival].lateness
                                  ? LATENESS_IN_CELLS * typical
                                  : standings[i].cost - standings[rival].cost;
        if (draw_below(stream, 256) >= lead * strength / typical)
            continue;
        put_walker(colony->walkers + i, &colony->walkers[rival].network, colony->walkers[i].heat);
        standings[i] = standings[rival];
    }
    free(standings);
}

/* An island's worst walker makes way for the best of the island before it, if that is better. */
static void migrate(struct colony *colony, const struct studio *studio, struct stream *stream)
{
    struct entry *entries = rank_walkers(colony, studio, stream);
    for (uint32_t first = 0; first < count_walkers(colony); first += colony->population) {
        const struct entry *best =
            entries + (first ? first : count_walkers(colony)) - colony->population;
        const struct entry *worst = entries + first + colony->population - 1;
        struct cell_walker *replaced = colony->walkers + worst->walker;
        if (stands_better(best->standing, worst->standing) &&
            may_replace(colony->walkers + best->walker, replaced))
            put_walker(replaced, &colony->walkers[best->walker].network, replaced->heat);
    }
    free(entries);
}

static bool falls_due(uint32_t age, unsigned interval)
{
    return interval && age % interval == 0;
}

/* With windows alone there are few walkers, and a new seed would be replaced at once. */
void exchange_walkers(struct colony *colony, const struct studio *studio, bool is_narrow,
                      struct stream *stream)
{
    const struct search_settings *settings = &studio->settings;
    if ((colony->uses_windows && !colony->patterns.columns) ||
        colony->age < colony->cycle_epochs / SHELTERED_PART)
        return;
    if (falls_due(colony->age, settings->selection_interval))
        select_walkers(colony, studio,
                       is_narrow ? settings->tuning.narrow_selection
                                 : settings->tuning.cell_selection,
                       stream);
    if (falls_due(colony->age, settings->migration_interval) && settings->migrants &&
        settings->topology != TOPOLOGY_NONE && colony->population > 1)
        migrate(colony, studio, stream);
}

void end_cycle(struct colony *colony, const struct studio *studio, struct stream *stream)
{
    struct entry *entries = rank_walkers(colony, studio, stream);
    for (uint32_t island = 0; island < colony->islands; island++)
        entries[island] = entries[(size_t)island * colony->population];
    qsort(entries, colony->islands, sizeof *entries, compare_entries);
    const bool has_seed =
        colony->seed.outputs && (colony->uses_windows || fits_whole(studio, &colony->seed));
    for (uint32_t i = 0; i < count_walkers(colony); i++)
        colony->walkers[i].is_new = false;
    /* A lone island keeps its walkers, unless the seed is better than all of them. */
    const bool gives_way =
        colony->islands == 1 && has_seed &&
        stands_better(standing_of(&colony->seed, studio->kit.technology, colony->max_delay),
                      entries->standing);
    for (uint32_t place = 0; place < colony->islands / 2 + gives_way; place++) {
        const struct cell_walker *parent = colony->walkers + entries[place].walker;
        struct cell_walker *island = colony->walkers + entries[colony->islands - 1 - place].first;
        const bool is_seeded = has_seed && place * ISLANDS_A_SEED < colony->islands;
        const uint32_t heat = draw_heat_near(parent->heat, HEAT_STEP, stream);
        for (uint32_t i = 0;
             (is_seeded || studio->settings.selection_interval) && i < colony->population; i++) {
            put_walker(island + i, is_seeded ? &colony->seed : &parent->network, heat);
            island[i].is_new = is_seeded;
        }
    }
    free(entries);
    network_free(&colony->seed);
    colony->cycle_epochs =
        lesser(LONGEST_CYCLE, colony->cycle_epochs + (colony->cycle_epochs + 1) / 2);
    colony->age = 0;
}
