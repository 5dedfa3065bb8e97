/* The search on LUTs or cells. It takes turns with a two-input search, whose champions it maps. */
#include "cells/cell_search.h"
#include "core/memory.h"
#include "core/network.h"
#include "core/score.h"
#include "run/method.h"
#include "run/options.h"
#include "run/sharing.h"

#include <glib.h>
#include <stdlib.h>

struct feeder {
    const struct method *method;
    void *search;
    struct search_settings settings;
    struct circuit from, netlist; /* borrow the setup's gates, but not its networks */
    struct search_view view;
};

struct mapped_search {
    struct method_setup setup;
    struct feeder feeder;
    struct cell_search *cells;
    uint64_t earlier_epochs, earlier_moves; /* of a search whose state could not be taken on */
};

static const struct circuit *netlist_of(const struct method_setup *setup)
{
    return setup->record->is_wide ? &setup->record->netlist : setup->netlist;
}

static unsigned depth_in_nodes(const struct circuit *circuit, bool has_xor)
{
    struct circuit unnamed = *circuit;
    unnamed.ports.names = NULL;
    struct circuit nodes = circuit_lower(&unnamed, has_xor);
    const unsigned depth = circuit_depth(&nodes, false);
    circuit_free(&nodes);
    return depth;
}

/* A bound on cells means nothing to two-input gates, but a netlist that grew deeper would seldom
 * map within it. */
static struct search_settings feeder_settings(const struct method_setup *setup)
{
    const struct goal *goal = &setup->settings->goal;
    const bool has_xor = goal->gates.technology->lut_inputs || goal->gates.has[GATE_XOR] ||
                         goal->gates.has[GATE_XNOR];
    struct search_settings settings = *setup->settings;
    settings.levels = 1;
    settings.goal = (struct goal){.gates = gate_set_of_nodes(has_xor), .number = goal->number};
    if ((goal->bounds.max_depth || goal->bounds.max_delay) && netlist_of(setup)) {
        const unsigned depth = depth_in_nodes(netlist_of(setup), has_xor);
        const unsigned most = setup->record->is_wide ? MAX_CIRCUIT_GATES : MAX_TABLE_DEPTH;
        settings.goal.bounds.max_depth = CLAMP(depth, 1, most);
    }
    return settings;
}

static const struct circuit *without_network(struct circuit *plain, const struct circuit *circuit)
{
    if (!circuit)
        return NULL;
    *plain = *circuit;
    plain->network = NULL;
    return plain;
}

static void *create(const struct method_setup *setup)
{
    struct mapped_search *search = allocate(1, sizeof *search);
    struct feeder *feeder = &search->feeder;
    search->setup = *setup;
    feeder->settings = feeder_settings(setup);
    struct method_setup plain = *setup;
    plain.settings = &feeder->settings;
    plain.from = without_network(&feeder->from, setup->from);
    plain.netlist = without_network(&feeder->netlist, setup->netlist);
    feeder->method = setup->record->is_wide ? &netlist_method : &table_method;
    feeder->search = feeder->method->create(&plain);
    return search;
}

static void destroy(void *state)
{
    struct mapped_search *search = state;
    cell_search_destroy(search->cells);
    search->feeder.method->destroy(search->feeder.search);
    free(search);
}

static struct search_view view(const void *state)
{
    const struct mapped_search *search = state;
    const struct search_status *own = cell_search_status(search->cells);
    struct search_view seen = search->feeder.view;
    seen.two_input = &search->feeder.view;
    seen.status.epochs += own->epochs + search->earlier_epochs;
    seen.status.moves += own->moves + search->earlier_moves;
    seen.device_seconds += cell_search_device_seconds(search->cells);
    for (unsigned level = 0; level < search->setup.settings->levels; level++)
        seen.champions[level] = cell_search_champion(search->cells, level);
    seen.exhausted =
        seen.status.prepared && seen.champions[0]->found && seen.champions[0]->size.gates == 0;
    return seen;
}

static const struct champion *look_at_feeder(struct feeder *feeder)
{
    feeder->view = feeder->method->view(feeder->search);
    return feeder->view.champions[0];
}

/* Only a table takes a --from that is wrong. */
static bool is_right(const struct checkpoint *record, const struct circuit *from)
{
    return record->is_wide || circuit_is_within(from, &record->table, &(struct goal){0}, NULL);
}

/* The two-input search has these circuits' gates already, unless they are too deep for it. */
static void offer_first_circuits(struct mapped_search *search)
{
    const struct champion *champion = look_at_feeder(&search->feeder);
    const struct circuit *from = search->setup.from, *netlist = netlist_of(&search->setup);
    const bool is_bounded = search->feeder.settings.goal.bounds.max_depth != 0;
    if (from && (from->network || is_bounded) && is_right(search->setup.record, from))
        cell_search_offer(search->cells, from);
    if (netlist && (netlist->network || is_bounded))
        cell_search_offer(search->cells, netlist);
    if (champion->found)
        cell_search_offer(search->cells, &champion->circuit);
}

static enum outcome prepare(void *state, const struct deadline *deadline, struct error *err)
{
    struct mapped_search *search = state;
    const struct machine *machine = search->setup.machine;
    const struct checkpoint *record = search->setup.record;
    search->cells =
        cell_search_create(machine->device, machine->ranks, &record->table.ports,
                           record->is_wide ? NULL : &record->table, search->setup.settings, err);
    if (!ranks_agree(machine->ranks, search->cells != NULL, err))
        return OUTCOME_FAILED;
    const enum outcome outcome =
        search->feeder.method->prepare(search->feeder.search, deadline, err);
    if (outcome != OUTCOME_FAILED)
        offer_first_circuits(search);
    return outcome;
}

static bool offer_saved_champions(struct mapped_search *search, struct saved_champion *champions,
                                  struct error *err)
{
    struct ranks *ranks = search->setup.machine->ranks;
    for (unsigned level = 0; level < search->setup.settings->levels; level++) {
        struct saved_champion *best = &champions[level];
        const bool shared = share_circuit(ranks, &search->setup.record->table.ports, &best->found,
                                          &best->circuit, err);
        if (!ranks_agree(ranks, shared, err))
            return false;
        if (best->found)
            cell_search_offer(search->cells, &best->circuit);
    }
    return true;
}

/* The file has passed its checksums, so words that the search refuses are another version's. */
static bool restore_cells(struct mapped_search *search, struct saved_champion *champions,
                          struct error *err)
{
    struct ranks *ranks = search->setup.machine->ranks;
    struct saved_mapping *mapping = &search->setup.record->mapping;
    ranks_broadcast(ranks, 0, &mapping->num_words, sizeof mapping->num_words);
    mapping->words = reallocate(mapping->words, mapping->num_words, sizeof *mapping->words);
    ranks_broadcast(ranks, 0, mapping->words, mapping->num_words * sizeof *mapping->words);
    struct error unknown;
    if (cell_search_restore(search->cells, mapping->words, mapping->num_words, &unknown))
        return true;
    if (ranks_self(ranks) == 0)
        warner_say(search->setup.warner,
                   "the checkpoint is from another version of the search on cells, which goes on "
                   "from its best circuits: %s",
                   unknown.message);
    return offer_saved_champions(search, champions, err);
}

/* A run that was saved before its first epoch may lack some starts, so it begins afresh. */
static bool restore(void *state, const struct resumption *saved, struct error *err)
{
    struct mapped_search *search = state;
    struct feeder *feeder = &search->feeder;
    struct saved_mapping *mapping = &search->setup.record->mapping;
    uint64_t done[] = {saved->epochs, saved->moves};
    ranks_broadcast(search->setup.machine->ranks, 0, done, sizeof done);
    if (done[0] == 0)
        return true;
    const struct resumption two_input = {saved->file, mapping->two_input_epochs,
                                         mapping->two_input_moves, &mapping->two_input};
    if (!feeder->method->restore(feeder->search, &two_input, err))
        return false;
    look_at_feeder(feeder);
    if (!restore_cells(search, saved->champions, err))
        return false;
    const struct search_status status = view(search).status;
    search->earlier_epochs = done[0] - status.epochs;
    search->earlier_moves = done[1] - status.moves;
    return true;
}

/* A new champion is offered at once, so a checkpoint never has one that is still to be offered. */
static enum outcome feed(struct mapped_search *search, const struct deadline *deadline,
                         struct error *err)
{
    struct feeder *feeder = &search->feeder;
    const uint64_t revision = feeder->view.champions[0]->revision;
    const enum outcome outcome = feeder->method->epoch(feeder->search, deadline, err);
    if (outcome == OUTCOME_FAILED)
        return outcome;
    const struct champion *champion = look_at_feeder(feeder);
    if (champion->found && champion->revision != revision)
        cell_search_offer(search->cells, &champion->circuit);
    return outcome;
}

static enum outcome epoch(void *state, const struct deadline *deadline, struct error *err)
{
    struct mapped_search *search = state;
    const struct search_view *two_input = &search->feeder.view;
    if (cell_search_status(search->cells)->prepared &&
        (two_input->exhausted || cell_search_is_due(search->cells, &two_input->status)))
        return cell_search_epoch(search->cells, deadline, err);
    return feed(search, deadline, err);
}

static void add_to_timeline(void *state)
{
    const struct feeder *feeder = &((struct mapped_search *)state)->feeder;
    if (feeder->method->add_to_timeline && feeder->view.status.epochs > 0)
        feeder->method->add_to_timeline(feeder->search);
}

static void record_mapping(const struct mapped_search *search, struct saved_mapping *mapping)
{
    const struct search_view *two_input = &search->feeder.view;
    const struct champion *champion = two_input->champions[0];
    circuit_free(&mapping->two_input.circuit);
    mapping->two_input = (struct saved_champion){.bounds = champion->bounds,
                                                 .found = champion->found,
                                                 .size = champion->size,
                                                 .pedigree = champion->pedigree};
    if (champion->found)
        mapping->two_input.circuit = circuit_copy(&champion->circuit);
    mapping->two_input_epochs = two_input->status.epochs;
    mapping->two_input_moves = two_input->status.moves;
    free(mapping->words);
    mapping->words = cell_search_save(search->cells, &mapping->num_words);
}

static bool save(void *state, const char *path, const char *previous, struct failure *failure,
                 struct error *err)
{
    const struct mapped_search *search = state;
    if (ranks_self(search->setup.machine->ranks) == 0)
        record_mapping(search, &search->setup.record->mapping);
    return search->feeder.method->save(search->feeder.search, path, previous, failure, err);
}

const struct method cell_method = {.create = create,
                                   .destroy = destroy,
                                   .view = view,
                                   .prepare = prepare,
                                   .restore = restore,
                                   .epoch = epoch,
                                   .add_to_timeline = add_to_timeline,
                                   .save = save};
