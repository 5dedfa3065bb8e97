/* A search on mapped circuits as words: the version, the counts, and each level's colony and
 * champion. */
#include "cells/cell_search.h"
#include "cells/cell_state.h"
#include "cells/stored_cells.h"
#include "core/memory.h"

enum { CELL_STATE_VERSION = 1 };

static bool pass_patterns(struct words *words, struct patterns *patterns, uint32_t inputs)
{
    if (!pass_word(words, patterns->columns != NULL))
        return true;
    const size_t count = (size_t)inputs * PATTERN_WORDS;
    if (!words->out)
        *patterns = (struct patterns){inputs, 0, allocate(count, sizeof(uint64_t))};
    patterns->learned = pass_word(words, patterns->learned);
    for (size_t i = 0; i < count; i++)
        pass_count(words, patterns->columns + i);
    return !words_ran_out(words);
}

static bool pass_walkers(struct words *words, struct colony *colony, const struct network *outline,
                         const struct technology *technology)
{
    colony->islands = pass_word(words, colony->islands);
    colony->population = pass_word(words, colony->population);
    colony->uses_windows = pass_word(words, colony->uses_windows);
    colony->cycle_epochs = pass_word(words, colony->cycle_epochs);
    colony->age = pass_word(words, colony->age);
    const uint64_t count = (uint64_t)colony->islands * colony->population;
    if (!words->out) {
        if (!count || count > words->count)
            return false;
        colony->walkers = allocate(count, sizeof *colony->walkers);
    }
    bool ok = true;
    for (struct cell_walker *walker = colony->walkers; ok && walker < colony->walkers + count;
         walker++) {
        const uint32_t both = pass_word(words, (uint32_t)walker->is_new << 31 | walker->heat);
        walker->heat = both & INT32_MAX;
        walker->is_new = both >> 31;
        ok = pass_network(words, &walker->network, outline, technology);
    }
    return ok && pass_patterns(words, &colony->patterns, outline->num_inputs);
}

static bool pass_level(struct words *words, const struct cell_search *search, struct colony *colony,
                       struct network *champion)
{
    const struct technology *technology = search->studio.kit.technology;
    const struct network outline = {
        search->ports.num_inputs, search->ports.num_outputs, 0, 0, NULL, NULL};
    colony->max_delay = pass_word(words, colony->max_delay);
    return (!pass_word(words, colony->walkers != NULL) ||
            pass_walkers(words, colony, &outline, technology)) &&
           pass_network(words, &colony->seed, &outline, technology) &&
           pass_network(words, champion, &outline, technology);
}

static void pass_status(struct words *words, struct search_status *status)
{
    status->prepared = pass_word(words, status->prepared);
    pass_count(words, &status->epochs);
    pass_count(words, &status->moves);
}

uint32_t *cell_search_save(const struct cell_search *search, size_t *count)
{
    struct words words = {.out = g_array_new(false, false, sizeof(uint32_t))};
    struct search_status status = search->status;
    pass_word(&words, CELL_STATE_VERSION);
    pass_status(&words, &status);
    for (unsigned level = 0; level < search->studio.settings.levels; level++) {
        struct colony colony = search->colonies[level];
        const struct champion *champion = search->champions + level;
        pass_level(&words, search, &colony,
                   champion->found ? champion->circuit.network : &(struct network){0});
    }
    *count = words.at;
    return (uint32_t *)g_array_free(words.out, false);
}

static void adopt_level(struct cell_search *search, unsigned level, struct colony *colony,
                        const struct network *champion)
{
    const struct colony old = search->colonies[level];
    search->colonies[level] = *colony;
    *colony = old;
    circuit_free(&search->champions[level].circuit);
    search->champions[level].found = false;
    show_bound(search, level);
    if (champion->outputs)
        crown_network(search, level, champion);
}

bool cell_search_restore(struct cell_search *search, const uint32_t *saved, size_t count,
                         struct error *err)
{
    struct words words = {.in = saved, .count = count};
    const uint32_t version = pass_word(&words, 0);
    if (version != CELL_STATE_VERSION)
        return refuse(err, "its search has version %u, which this evogate does not know", version);
    const unsigned levels = search->studio.settings.levels;
    struct search_status status = {0};
    struct colony colonies[MAX_LEVELS] = {0};
    struct network champions[MAX_LEVELS] = {0};
    pass_status(&words, &status);
    bool ok = true;
    for (unsigned level = 0; ok && level < levels; level++)
        ok = pass_level(&words, search, colonies + level, champions + level) &&
             colony_is_sound(colonies + level, &search->studio) &&
             (!status.prepared || colonies[level].walkers || colonies[level].seed.outputs);
    ok = ok && words.at == count;
    if (ok)
        search->status = status;
    for (unsigned level = 0; level < levels; level++) {
        if (ok)
            adopt_level(search, level, colonies + level, champions + level);
        colony_free(colonies + level);
        network_free(champions + level);
    }
    return ok || refuse(err, "its search is damaged");
}
