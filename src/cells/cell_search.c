#include "cells/cell_search.h"

#include "cells/cell_state.h"
#include "cells/kit.h"
#include "cells/mappers.h"
#include "core/memory.h"
#include "kernels/backend.h"
#include "netlist/round.h"
#include "search/streams.h"

#include <stdlib.h>
#include <string.h>

enum {
    NETLIST_PRELUDE_DIVISOR = 5, /* its epochs are longer */
    NARROW_SHARE_DIVISOR = 8     /* hot narrow circuits soon forget their seeds */
};

static struct visit_rows table_rows(const struct table *table)
{
    const size_t words = table->num_words;
    if (words > MAX_VISIT_WORDS)
        return (struct visit_rows){0};
    const struct ports *ports = &table->ports;
    uint64_t *columns =
        allocate((ports->num_inputs + 2 * ports->num_outputs) * words, sizeof *columns);
    uint64_t *next = columns;
    for (unsigned input = 0; input < ports->num_inputs; input++)
        for (size_t w = 0; w < words; w++)
            *next++ = table_input_word(table, input, w);
    for (unsigned output = 0; output < ports->num_outputs; output++, next += 2 * words) {
        memcpy(next, table->values + output * words, words * sizeof *next);
        memcpy(next + words, table->specified + output * words, words * sizeof *next);
    }
    return (struct visit_rows){(uint32_t)words, columns};
}

static uint32_t bound_on_delay(const struct goal *goal)
{
    return goal->gates.technology->is_library
               ? goal->bounds.max_delay
               : lesser(goal->bounds.max_depth, INT32_MAX / 2 / DELAY_SCALE) * DELAY_SCALE;
}

struct cell_search *cell_search_create(const struct device *device, struct ranks *ranks,
                                       const struct ports *ports, const struct table *table,
                                       const struct search_settings *settings, struct error *err)
{
    struct cell_search *search = allocate(1, sizeof *search);
    struct studio *studio = &search->studio;
    *studio = (struct studio){.settings = *settings,
                              .rows = table ? table_rows(table) : (struct visit_rows){0},
                              .ranks = ranks,
                              .threads = device_cpu(device->threads).threads};
    search->ports = ports_copy(ports);
    search->has_table = table != NULL;
    if (kit_init(&studio->kit, settings->goal.gates.technology, &settings->tuning, err))
        studio->backend = backend_create(device, err);
    if (!ranks_agree(ranks, studio->backend != NULL, err)) {
        cell_search_destroy(search);
        return NULL;
    }
    for (unsigned level = 0; level < settings->levels; level++) {
        search->colonies[level].max_delay = bound_on_delay(&settings->goal);
        search->champions[level].pedigree.start = START_CIRCUIT;
        show_bound(search, level);
    }
    return search;
}

void cell_search_destroy(struct cell_search *search)
{
    if (!search)
        return;
    for (unsigned level = 0; level < MAX_LEVELS; level++) {
        colony_free(search->colonies + level);
        circuit_free(&search->champions[level].circuit);
    }
    backend_destroy(search->studio.backend);
    kit_free(&search->studio.kit);
    free(search->studio.rows.columns);
    ports_free(&search->ports);
    free(search);
}

static struct network mapped(const struct cell_kit *kit, const struct circuit *circuit,
                             uint32_t max_delay)
{
    struct error foreign;
    if (!circuit->network || !network_validate(circuit->network, kit->technology, &foreign))
        return kit->rules.lut_inputs ? map_to_luts(circuit, kit->rules.lut_inputs, max_delay)
                                     : map_to_cells(circuit, kit, max_delay);
    struct network network = network_copy(circuit->network);
    network_sweep(&network);
    return network;
}

void cell_search_offer(struct cell_search *search, const struct circuit *circuit)
{
    const struct studio *studio = &search->studio;
    if (!search->status.prepared && studio->settings.levels > 1) {
        for (uint32_t max_delay = 0; max_delay < 2; max_delay++) {
            struct network extreme = mapped(&studio->kit, circuit, max_delay);
            offer_network(search, &extreme);
            network_free(&extreme);
        }
        spread_levels(search);
    }
    search->status.prepared = true;
    for (unsigned level = 0; level < studio->settings.levels; level++) {
        struct colony *colony = search->colonies + level;
        struct network seed = mapped(&studio->kit, circuit, colony->max_delay);
        offer_network(search, &seed);
        const bool is_kept =
            !colony->seed.outputs ||
            !stands_better(standing_of(&colony->seed, studio->kit.technology, colony->max_delay),
                           standing_of(&seed, studio->kit.technology, colony->max_delay));
        network_free(is_kept ? &colony->seed : &seed);
        if (is_kept)
            colony->seed = seed;
    }
}

/* Narrow visits keep no bound on delay, and a circuit needs room to grow while it is hot. */
static bool is_narrow(const struct cell_search *search, unsigned level)
{
    const struct studio *studio = &search->studio;
    return !search->colonies[level].max_delay && search->champions[level].found &&
           visit_fits_narrow(&studio->kit, search->champions[level].circuit.network,
                             studio->rows.words, studio->settings.tuning.narrow_room);
}

bool cell_search_is_due(const struct cell_search *search, const struct search_status *two_input)
{
    const struct tuning *tuning = &search->studio.settings.tuning;
    const uint64_t further = search->status.epochs * tuning->cell_prelude_share / 100;
    if (search->studio.settings.levels == 1 && is_narrow(search, 0))
        return two_input->epochs >= tuning->cell_prelude + further / NARROW_SHARE_DIVISOR;
    if (!search->has_table)
        return two_input->epochs * NETLIST_PRELUDE_DIVISOR >= tuning->cell_prelude + further;
    /* Mapping to LUTs loses most of what a smaller two-input circuit has gained. */
    const bool gets_more =
        is_sized_for_gpu(&search->studio.settings) && !search->studio.kit.rules.lut_inputs;
    return two_input->epochs >=
           (tuning->cell_prelude + further) * (gets_more ? tuning->cell_gpu_prelude : 1);
}

enum outcome cell_search_epoch(struct cell_search *search, const struct deadline *deadline,
                               struct error *err)
{
    const struct search_settings *settings = &search->studio.settings;
    const unsigned level = search->status.epochs % settings->levels;
    struct colony *colony = search->colonies + level;
    struct sitting sitting = {.max_delay = colony->max_delay,
                              .is_narrow = is_narrow(search, level),
                              .stream =
                                  stream_for(settings->seed, FOR_CELLS, search->status.epochs, 0),
                              .deadline = deadline};
    struct network best = {0};
    const enum outcome outcome = colony_epoch(colony, &search->studio, &sitting, &best, err);
    search->device_seconds += sitting.device_seconds;
    if (outcome != OUTCOME_DONE)
        return outcome;
    offer_network(search, &best);
    network_free(&best);
    if (settings->levels > 1 && colony == search->colonies + settings->levels - 1 && !colony->age)
        spread_levels(search);
    search->status.epochs++;
    search->status.moves += sitting.moves;
    return outcome;
}

const struct search_status *cell_search_status(const struct cell_search *search)
{
    return &search->status;
}

const struct champion *cell_search_champion(const struct cell_search *search, unsigned level)
{
    return search->champions + level;
}

double cell_search_device_seconds(const struct cell_search *search)
{
    return search->device_seconds;
}
