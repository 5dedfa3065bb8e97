#include "linear/linear_search.h"

#include "core/affine.h"
#include "core/memory.h"
#include "kernels/backend.h"
#include "linear/elimination.h"
#include "linear/linear_state.h"
#include "linear/polarity.h"

#include <stdlib.h>

bool linear_search_accepts(const struct circuit *netlist, const struct gate_set *set,
                           struct error *err)
{
    const struct ports *ports = &netlist->ports;
    if (!circuit_is_affine(netlist))
        return refuse(err, "it has gates other than XOR, XNOR and NOT");
    if (ports->num_inputs > MAX_LINEAR_INPUTS || ports->num_outputs > MAX_LINEAR_OUTPUTS)
        return refuse(err, "it has %u inputs and %u outputs; the limits are %d and %d",
                      ports->num_inputs, ports->num_outputs, MAX_LINEAR_INPUTS, MAX_LINEAR_OUTPUTS);
    return gate_set_has_parity(set) ||
           refuse(err, "the gate set must have two-input gates alone, with xor or xnor as its "
                       "cheapest way to an XOR");
}

bool linear_search_needs_inverters(const struct circuit *netlist, const struct gate_set *set)
{
    struct affine_map map;
    affine_map_of(&map, netlist);
    return !polarity_is_free(set, &map);
}

/* Inverters that count are added last, so they are left a level if there is one to spare. */
static bool settle_rules(struct linear_search *search, struct error *err)
{
    const struct goal *goal = &search->settings.goal;
    const struct matrix *matrix = &search->map.matrix;
    const uint32_t bound = goal->bounds.max_depth, least = matrix_least_depth(matrix);
    if (bound && bound < least)
        return refuse(err,
                      "no circuit has depth %u: an output depends on %u inputs, which takes "
                      "depth %u",
                      bound, matrix_heaviest_row(matrix), least);
    const bool spares = bound > greater(least, 1) && !polarity_is_free(&goal->gates, &search->map);
    search->rules = (struct walk_rules){.inputs = matrix->width,
                                        .outputs = matrix->height,
                                        .max_depth = lesser(bound - spares, LATEST_TIME),
                                        .pair_odds = search->settings.tuning.linear_pairs};
    return true;
}

void linear_offer(struct linear_search *search, const struct circuit *circuit)
{
    if (!circuit_is_affine(circuit))
        return;
    struct circuit plain = linear_part(circuit);
    if (walk_accepts(&search->rules, &plain))
        offer_plain(search, &plain);
    circuit_free(&plain);
    offer_to_champion(search, circuit);
}

/* Under --start circuit, no other circuit may become the best, from which cycles begin. */
static void offer_first_circuits(struct linear_search *search, struct given_circuits given)
{
    struct circuit trees = build_row_trees(&search->map.matrix);
    offer_plain(search, &trees);
    circuit_free(&trees);
    linear_offer(search, given.netlist);
    if (given.from)
        linear_offer(search, given.from);
    search->given = linear_part(given.from ? given.from : given.netlist);
    if (!walk_accepts(&search->rules, &search->given)) {
        circuit_free(&search->given);
    } else if (search->settings.start == START_CIRCUIT) {
        circuit_free(&search->best);
        search->best = circuit_copy(&search->given);
    }
}

struct linear_search *linear_create(const struct device *device, struct ranks *ranks,
                                    struct given_circuits given,
                                    const struct search_settings *settings, struct error *err)
{
    struct linear_search *search = allocate(1, sizeof *search);
    search->settings = *settings;
    search->ranks = ranks;
    search->threads = device_cpu(device->threads).threads;
    search->own = ranks_block(ranks, ranks_self(ranks), settings->islands);
    search->islands = allocate(search->own.count, sizeof *search->islands);
    search->netlist = circuit_copy(given.netlist);
    affine_map_of(&search->map, given.netlist);
    if (settle_rules(search, err))
        search->backend = backend_create(device, err);
    if (!ranks_agree(ranks, search->backend != NULL, err)) {
        linear_destroy(search);
        return NULL;
    }
    search->champion.bounds = settings->goal.bounds;
    search->champion.pedigree.start = START_CIRCUIT;
    search->status.prepared = true;
    offer_first_circuits(search, given);
    return search;
}

void linear_destroy(struct linear_search *search)
{
    if (!search)
        return;
    for (unsigned i = 0; i < search->own.count; i++)
        island_free(&search->islands[i], search->settings.population);
    free(search->islands);
    backend_destroy(search->backend);
    circuit_free(&search->netlist);
    circuit_free(&search->given);
    circuit_free(&search->best);
    circuit_free(&search->champion.circuit);
    free(search);
}

void linear_count_from(struct linear_search *search, const struct search_status *counts)
{
    search->status.epochs = counts->epochs;
    search->status.moves = counts->moves;
}

const struct search_status *linear_status(const struct linear_search *search)
{
    return &search->status;
}

const struct champion *linear_champion(const struct linear_search *search)
{
    return &search->champion;
}

double linear_device_seconds(const struct linear_search *search)
{
    return search->device_seconds;
}
