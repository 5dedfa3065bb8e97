#include "cells/colony.h"

#include "cells/kit.h"
#include "core/memory.h"

#include <stdlib.h>

enum {
    USUAL_HEAT = 1000,
    LEAST_HEAT = 400,
    MOST_HEAT = 2500,
    HEAT_STEP = 12, /* percent */
    LONGEST_CYCLE = 1 << 20,
    CELLS_A_WALKER = 12, /* that windows keep one of a device's walkers busy with */
    MOST_WINDOW_ISLANDS = 32,
    ISLANDS_A_SEED = 4,
    SHELTERED_PART = 8, /* of a cycle, at its start, with no selection */
    LATENESS_IN_CELLS = 4
};

struct standing standing_of(const struct network *network, const struct technology *technology,
                            uint32_t max_delay)
{
    const struct network_size size = network_measure(network, technology);
    return (struct standing){max_delay && size.delay > max_delay ? size.delay - max_delay : 0,
                             size.cost};
}

bool stands_better(struct standing a, struct standing b)
{
    return a.lateness != b.lateness ? a.lateness < b.lateness : a.cost < b.cost;
}

static uint32_t count_walkers(const struct colony *colony)
{
    return colony->islands * colony->population;
}

static bool fits_whole(const struct studio *studio, const struct network *network)
{
    return studio->rows.words && visit_fits(&studio->kit, network, studio->rows.words);
}

static uint32_t varied_heat(uint32_t heat, uint32_t percent, struct stream *stream)
{
    const uint32_t varied = heat * (100 - percent + draw_below(stream, 2 * percent + 1)) / 100;
    return greater(LEAST_HEAT, lesser(varied, MOST_HEAT));
}

static void put_walker(struct cell_walker *walker, const struct network *network, uint32_t heat)
{
    const struct network copy = network_copy(network);
    network_free(&walker->network);
    *walker = (struct cell_walker){copy, heat};
}

/* Windows give the device work enough with few circuits. Two let a new seed try its luck. */
static void settle(struct colony *colony, const struct studio *studio, struct stream *stream)
{
    const struct search_settings *settings = &studio->settings;
    const uint64_t room = (uint64_t)settings->islands * settings->population * CELLS_A_WALKER /
                          (colony->seed.num_cells + 1);
    colony->uses_windows = !fits_whole(studio, &colony->seed);
    colony->islands = !colony->uses_windows        ? settings->islands
                      : room > MOST_WINDOW_ISLANDS ? MOST_WINDOW_ISLANDS
                                                   : greater(2, (uint32_t)room);
    colony->population = colony->uses_windows ? 1 : settings->population;
    colony->walkers = allocate(count_walkers(colony), sizeof *colony->walkers);
    colony->cycle_epochs = settings->tuning.cell_cycle;
    colony->age = 0;
    for (uint32_t i = 0, heat = 0; i < count_walkers(colony); i++) {
        heat = i % colony->population ? heat : varied_heat(USUAL_HEAT, 2 * HEAT_STEP, stream);
        put_walker(colony->walkers + i, &colony->seed, heat);
    }
}

static void free_walkers(struct colony *colony)
{
    for (uint32_t i = 0; colony->walkers && i < count_walkers(colony); i++)
        network_free(&colony->walkers[i].network);
    free(colony->walkers);
    free(colony->patterns.columns);
    colony->walkers = NULL;
    colony->patterns = (struct patterns){0};
}

static uint32_t temperature_at(const struct colony *colony, struct cooling cooling, uint32_t heat,
                               uint32_t age)
{
    const uint64_t first = cooling.first * heat / USUAL_HEAT;
    return (uint32_t)(first - first * cooling.fall * age / colony->cycle_epochs / 1000);
}

/* Circuits that are too wide for a table, but not too large for a visit, take turns at the two. */
static bool is_turn_of_patterns(const struct colony *colony, const struct studio *studio)
{
    bool fit = colony->uses_windows && colony->age % 2 && studio->settings.tuning.cell_proofs;
    for (uint32_t i = 0; fit && i < count_walkers(colony); i++)
        fit = visit_fits_host(&studio->kit, &colony->walkers[i].network);
    return fit;
}

static enum outcome advance(struct colony *colony, const struct studio *studio, struct step *steps,
                            bool on_patterns, struct sitting *sitting, struct error *err)
{
    const uint32_t count = count_walkers(colony);
    if (!on_patterns)
        return (colony->uses_windows ? advance_by_windows : advance_whole)(studio, steps, count,
                                                                           sitting, err);
    struct patterns patterns = colony->patterns.columns
                                   ? colony->patterns
                                   : random_patterns(steps->network->num_inputs, sitting->stream);
    const enum outcome outcome = advance_on_patterns(studio, steps, count, &patterns, sitting, err);
    if (outcome == OUTCOME_DONE)
        colony->patterns = patterns;
    else if (!colony->patterns.columns)
        free(patterns.columns);
    return outcome;
}

/* A window's visit is a whole cycle in itself. */
static struct step *plan_steps(const struct colony *colony, const struct studio *studio,
                               bool in_windows, bool may_be_narrow)
{
    struct step *steps = allocate(count_walkers(colony), sizeof *steps);
    const struct cooling coolings[] = {cooling_for(&studio->kit, &studio->settings.tuning, false),
                                       cooling_for(&studio->kit, &studio->settings.tuning, true)};
    const uint32_t from = in_windows ? 0 : colony->age;
    const uint32_t to = in_windows ? colony->cycle_epochs : colony->age + 1;
    for (uint32_t i = 0; i < count_walkers(colony); i++) {
        const struct cell_walker *walker = colony->walkers + i;
        const bool is_narrow = may_be_narrow && visit_fits_narrow(&studio->kit, &walker->network,
                                                                  studio->rows.words, 0);
        steps[i] = (struct step){
            .network = &walker->network,
            .first_temperature = temperature_at(colony, coolings[is_narrow], walker->heat, from),
            .last_temperature = temperature_at(colony, coolings[is_narrow], walker->heat, to),
            .is_narrow = is_narrow};
    }
    return steps;
}

struct entry {
    struct standing standing;
    uint32_t lot, walker;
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
            draw(stream), i};
    for (uint32_t first = 0; first < count_walkers(colony); first += colony->population)
        qsort(entries + first, colony->population, sizeof *entries, compare_entries);
    return entries;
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
        if (!stands_better(standings[rival], standings[i]))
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
        if (stands_better(best->standing, worst->standing))
            put_walker(replaced, &colony->walkers[best->walker].network, replaced->heat);
    }
    free(entries);
}

static bool falls_due(uint32_t age, unsigned interval)
{
    return interval && age % interval == 0;
}

/* With windows alone there are few walkers, and a new seed would be replaced at once. */
static void exchange(struct colony *colony, const struct studio *studio, bool is_narrow,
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

/* The worse half of the islands begin again from the better half, or from a seed that waits. */
static void end_cycle(struct colony *colony, const struct studio *studio, struct stream *stream)
{
    struct entry *entries = rank_walkers(colony, studio, stream);
    for (uint32_t island = 0; island < colony->islands; island++)
        entries[island] = entries[(size_t)island * colony->population];
    qsort(entries, colony->islands, sizeof *entries, compare_entries);
    const bool has_seed =
        colony->seed.outputs && (colony->uses_windows || fits_whole(studio, &colony->seed));
    /* A lone island keeps its walkers, unless the seed is better than all of them. */
    const bool gives_way =
        colony->islands == 1 && has_seed &&
        stands_better(standing_of(&colony->seed, studio->kit.technology, colony->max_delay),
                      entries->standing);
    for (uint32_t place = 0; place < colony->islands / 2 + gives_way; place++) {
        const struct cell_walker *parent = colony->walkers + entries[place].walker;
        const uint32_t island = entries[colony->islands - 1 - place].walker / colony->population;
        const bool is_seeded = has_seed && place * ISLANDS_A_SEED < colony->islands;
        const uint32_t heat = varied_heat(parent->heat, HEAT_STEP, stream);
        for (uint32_t i = 0;
             (is_seeded || studio->settings.selection_interval) && i < colony->population; i++)
            put_walker(colony->walkers + (size_t)island * colony->population + i,
                       is_seeded ? &colony->seed : &parent->network, heat);
    }
    free(entries);
    network_free(&colony->seed);
    colony->cycle_epochs =
        lesser(LONGEST_CYCLE, colony->cycle_epochs + (colony->cycle_epochs + 1) / 2);
    colony->age = 0;
}

/* Takes the steps' circuits. One that has outgrown a visit stays as it was. */
static struct network keep_steps(struct colony *colony, const struct studio *studio,
                                 struct step *steps)
{
    const struct network *best = NULL;
    struct standing best_standing = {UINT64_MAX, UINT64_MAX};
    for (uint32_t i = 0; i < count_walkers(colony); i++) {
        const struct network *own = steps[i].best.outputs ? &steps[i].best : &steps[i].last;
        const struct standing standing =
            standing_of(own, studio->kit.technology, colony->max_delay);
        if (!best || stands_better(standing, best_standing)) {
            best = own;
            best_standing = standing;
        }
    }
    const struct network copy = network_copy(best);
    for (uint32_t i = 0; i < count_walkers(colony); i++) {
        if (!colony->uses_windows && !fits_whole(studio, &steps[i].last))
            continue;
        network_free(&colony->walkers[i].network);
        colony->walkers[i].network = steps[i].last;
        steps[i].last = (struct network){0};
    }
    return copy;
}

enum outcome colony_epoch(struct colony *colony, const struct studio *studio,
                          struct sitting *sitting, struct network *best, struct error *err)
{
    struct stream stream = substream(sitting->stream, UINT32_MAX / 2);
    const bool is_first = !colony->walkers;
    if (is_first)
        settle(colony, studio, &stream);
    const uint32_t count = count_walkers(colony);
    const bool on_patterns = is_turn_of_patterns(colony, studio);
    struct step *steps = plan_steps(colony, studio, colony->uses_windows && !on_patterns,
                                    sitting->is_narrow && !colony->uses_windows);
    const enum outcome outcome = advance(colony, studio, steps, on_patterns, sitting, err);
    if (outcome == OUTCOME_DONE)
        *best = keep_steps(colony, studio, steps);
    for (uint32_t i = 0; i < count; i++) {
        network_free(&steps[i].last);
        network_free(&steps[i].best);
    }
    free(steps);
    if (outcome != OUTCOME_DONE) {
        if (is_first)
            free_walkers(colony);
        return outcome;
    }
    if (is_first)
        network_free(&colony->seed);
    if (++colony->age < colony->cycle_epochs)
        exchange(colony, studio, sitting->is_narrow, &stream);
    else if (colony->uses_windows && colony->seed.outputs && fits_whole(studio, &colony->seed))
        free_walkers(colony); /* to settle anew, now that there is a better way */
    else
        end_cycle(colony, studio, &stream);
    return outcome;
}

void colony_free(struct colony *colony)
{
    free_walkers(colony);
    network_free(&colony->seed);
}

bool colony_is_sound(const struct colony *colony, const struct studio *studio)
{
    if (!colony->walkers)
        return true;
    bool is_sound = colony->age < colony->cycle_epochs && colony->cycle_epochs <= LONGEST_CYCLE;
    for (uint32_t i = 0; is_sound && i < count_walkers(colony); i++)
        is_sound = colony->walkers[i].network.outputs && colony->walkers[i].heat <= MOST_HEAT &&
                   (colony->uses_windows || fits_whole(studio, &colony->walkers[i].network));
    return is_sound;
}
