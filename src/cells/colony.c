#include "cells/colony.h"

#include "cells/breeding.h"
#include "cells/kit.h"
#include "core/memory.h"

#include <stdlib.h>

enum {
    CELLS_A_WALKER = 12, /* that windows keep one of a device's walkers busy with */
    MOST_WINDOW_ISLANDS = 32,
    NARROW_EPOCHS = 4 /* take about as long as one other */
};

static uint32_t first_cycle(const struct studio *studio, const struct sitting *sitting)
{
    return studio->settings.tuning.cell_cycle * (sitting->is_narrow ? NARROW_EPOCHS : 1);
}

/* Windows give the device work enough with few circuits. Two let a new seed try its luck. */
static void settle(struct colony *colony, const struct studio *studio,
                   const struct sitting *sitting, struct stream *stream)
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
    colony->cycle_epochs = first_cycle(studio, sitting);
    colony->age = 0;
    for (uint32_t i = 0, heat = 0; i < count_walkers(colony); i++) {
        heat = i % colony->population ? heat : draw_heat_near(USUAL_HEAT, 2 * HEAT_STEP, stream);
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
        settle(colony, studio, sitting, &stream);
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
        exchange_walkers(colony, studio, sitting->is_narrow, &stream);
    else if (colony->uses_windows && colony->seed.outputs && fits_whole(studio, &colony->seed))
        free_walkers(colony); /* to settle anew, now that there is a better way */
    else
        end_cycle(colony, studio, &stream);
    if (!colony->age)
        colony->cycle_epochs = greater(colony->cycle_epochs, first_cycle(studio, sitting));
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
