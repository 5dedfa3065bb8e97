#include "cells/cell_state.h"

#include "cells/tables.h"

enum { AIMED_PERCENT = 94 };

void crown_network(struct cell_search *search, unsigned level, const struct network *network)
{
    struct champion *champion = search->champions + level;
    circuit_free(&champion->circuit);
    champion->circuit = circuit_from_network(network);
    champion->circuit.ports = ports_copy(&search->ports);
    champion->size = circuit_measure(&champion->circuit, &search->studio.settings.goal.gates);
    champion->found = true;
    champion->revision++;
    show_bound(search, level);
}

/* The last level of a front holds the quickest circuit, and its colony aims at a quicker one. */
static bool is_quickest_level(const struct cell_search *search, unsigned level)
{
    return level && level + 1 == search->studio.settings.levels;
}

static uint32_t level_bound(const struct cell_search *search, unsigned level)
{
    return search->colonies[is_quickest_level(search, level) ? 0 : level].max_delay;
}

static bool beats(struct network_size size, struct circuit_size held, bool by_delay)
{
    const bool delay_decides = by_delay ? size.delay != held.delay : size.cost == held.cost;
    return delay_decides ? size.delay < held.delay : size.cost < held.cost;
}

void offer_network(struct cell_search *search, const struct network *network)
{
    const struct technology *technology = search->studio.kit.technology;
    struct network tidy = technology->lut_inputs ? tidy_luts(network) : network_copy(network);
    const struct network_size size = network_measure(&tidy, technology);
    for (unsigned level = 0; level < search->studio.settings.levels; level++) {
        const struct champion *champion = search->champions + level;
        const uint32_t max_delay = level_bound(search, level);
        if ((!max_delay || size.delay <= max_delay) &&
            (!champion->found || beats(size, champion->size, is_quickest_level(search, level))))
            crown_network(search, level, &tidy);
    }
    network_free(&tidy);
}

void show_bound(struct cell_search *search, unsigned level)
{
    struct champion *champion = search->champions + level;
    const uint32_t delay = is_quickest_level(search, level) && champion->found
                               ? (uint32_t)champion->size.delay
                               : level_bound(search, level);
    champion->bounds = search->studio.settings.goal.bounds;
    if (level && search->studio.kit.technology->is_library)
        champion->bounds.max_delay = delay;
    else if (level)
        champion->bounds.max_depth = delay / DELAY_SCALE;
}

void spread_levels(struct cell_search *search)
{
    const unsigned last = search->studio.settings.levels - 1;
    if (!search->champions->found)
        return;
    const uint32_t grain = technology_grain(search->studio.kit.technology);
    const uint64_t slowest = MIN(search->champions->size.delay, INT32_MAX / 2);
    const uint64_t quickest = MIN(search->champions[last].size.delay, slowest);
    struct circuit former[MAX_LEVELS] = {0};
    for (unsigned level = 1; level <= last; level++) {
        /* Closer together at the quick end, where the cost rises most steeply. */
        const uint64_t steps = last - level;
        const uint64_t delay = level == last
                                   ? quickest * AIMED_PERCENT / 100
                                   : quickest + (slowest - quickest) * steps * steps / last / last;
        search->colonies[level].max_delay = greater(1, (uint32_t)delay / grain) * grain;
        former[level] = search->champions[level].circuit;
        search->champions[level].circuit = (struct circuit){0};
        search->champions[level].found = false;
    }
    former[0] = circuit_copy(&search->champions->circuit);
    for (unsigned level = 0; level <= last; level++) {
        if (former[level].network)
            offer_network(search, former[level].network);
        circuit_free(former + level);
    }
}
