#include "netlist/wide.h"

#include "core/memory.h"
#include "kernels/backend.h"
#include "netlist/merging.h"
#include "netlist/parts.h"
#include "netlist/shuffling.h"
#include "netlist/wide_state.h"
#include "netlist/windows.h"
#include "search/streams.h"

#include <glib.h>
#include <stdlib.h>

const char *wide_tool_name(enum wide_tool tool)
{
    static const char *const names[] = {"sat_sweeping", "refactoring", "windows", "pattern_sweeps"};
    return names[tool];
}

/* The goal's cheapest AND and XOR, as a gate set with free inverters. */
static void price_nodes(struct pricing *nodes, const struct pricing *goal)
{
    const struct gate_set set = {
        .free_inverters = true,
        .has = {[GATE_AND] = true, [GATE_XOR] = goal->has_xor},
        .cost = {[GATE_AND] = goal->and_price, [GATE_XOR] = goal->xor_price}};
    pricing_init(nodes, &set);
}

static struct circuit in_goal_gates(const struct wide_search *search)
{
    return search->goal_pricing.library.free_inverters
               ? circuit_copy(&search->netlist)
               : build_from_mappings(&search->goal_pricing, &search->netlist, NULL);
}

/* Inverters that count may take the circuit over the bound, so the nodes must then stay lower. */
static void offer_netlist(struct wide_search *search)
{
    const struct goal *goal = &search->workshop.settings.goal;
    struct circuit built = in_goal_gates(search);
    uint32_t *node_depth = &search->progress.node_depth;
    if (*node_depth && !goal->gates.free_inverters &&
        circuit_depth(&built, true) > goal->bounds.max_depth) {
        const uint32_t depth = circuit_depth(&search->netlist, false);
        *node_depth = lesser(*node_depth, greater(depth, 2) - 1);
    }
    offer_champion(search, built);
}

static void begin(struct wide_search *search, const struct circuit *netlist)
{
    const struct goal *goal = &search->workshop.settings.goal;
    struct circuit unnamed = *netlist;
    unnamed.ports.names = NULL;
    search->ports = ports_copy(&netlist->ports);
    search->netlist = circuit_lower(&unnamed, search->goal_pricing.has_xor);
    search->champion.bounds = goal->bounds;
    search->champion.pedigree.start = START_CIRCUIT;
    search->progress.node_depth = goal->bounds.max_depth;
    search->progress.status.prepared = true;
    offer_netlist(search);
    if (!goal->gates.free_inverters)
        offer_champion(search, circuit_copy(&unnamed));
}

struct wide_search *wide_create(const struct device *device, struct ranks *ranks,
                                const struct circuit *netlist,
                                const struct search_settings *settings, struct error *err)
{
    if (!gate_set_is_complete(&settings->goal.gates)) {
        refuse(err, "a netlist with no table needs a gate set that can build every function");
        return NULL;
    }
    struct wide_search *search = allocate(1, sizeof *search);
    struct workshop *workshop = &search->workshop;
    *workshop = (struct workshop){.settings = *settings,
                                  .ranks = ranks,
                                  .backend = backend_create(device, err),
                                  .threads = device_cpu(device->threads).threads,
                                  .has_gpu = device->kind == DEVICE_CUDA};
    if (!ranks_agree(ranks, workshop->backend != NULL, err)) {
        wide_destroy(search);
        return NULL;
    }
    pricing_init(&search->goal_pricing, &settings->goal.gates);
    price_nodes(&workshop->pricing, &search->goal_pricing);
    begin(search, netlist);
    return search;
}

void wide_destroy(struct wide_search *search)
{
    if (!search)
        return;
    backend_destroy(search->workshop.backend);
    forget_champion(search);
    circuit_free(&search->netlist);
    ports_free(&search->ports);
    free(search);
}

/* Every rank does the same work. */
static enum outcome merge(struct wide_search *search, struct round *round,
                          const struct deadline *deadline, struct error *err)
{
    const struct tuning *tuning = &search->workshop.settings.tuning;
    const struct merging_rules rules = {.conflicts = (int)tuning->merging_conflicts,
                                        .most_work = tuning->merging_work,
                                        .first_gate = search->progress.merged_up_to,
                                        .keep_depth = round->max_depth != 0,
                                        .stream = round->stream};
    struct merging_effort effort = {0};
    /* A gate is merged into an earlier one, which under a bound must be no deeper. */
    round->result =
        round->max_depth ? order_by_level(round->netlist) : circuit_copy(round->netlist);
    const bool done = merge_equal_gates(&round->result, &rules, deadline, &effort);
    const enum outcome outcome =
        ranks_worst_outcome(search->workshop.ranks, done ? OUTCOME_DONE : OUTCOME_STOPPED, err);
    round->work = effort.work + (uint64_t)WORK_STITCHED_GATE * round->netlist->num_gates;
    if (outcome != OUTCOME_DONE)
        return outcome;
    const uint32_t left = round->netlist->num_gates - effort.reached_gate;
    search->progress.merged_up_to =
        left ? round->result.num_gates - lesser(left, round->result.num_gates) : 0;
    return outcome;
}

static enum outcome take_turn(struct wide_search *search, enum turn turn, struct round *round,
                              const struct deadline *deadline, struct error *err)
{
    const struct workshop *workshop = &search->workshop;
    if (turn == TURN_MERGING || !round->netlist->num_gates)
        return merge(search, round, deadline, err);
    if (turn < TURN_PARTS)
        return evolve_windows(workshop, turn == TURN_REFACTORING, round, deadline, err);
    const struct part_plan plan = plan_parts(&workshop->settings.tuning, turn - TURN_PARTS,
                                             round->netlist->num_gates, search->progress.rota.work);
    return sweep_parts(workshop, plan, round, deadline, err);
}

static void keep_round(struct wide_search *search, enum turn turn, const struct round *round)
{
    struct wide_progress *progress = &search->progress;
    const struct workshop *workshop = &search->workshop;
    const uint64_t before = workshop_price(workshop, &search->netlist);
    const uint64_t saved = before - MIN(before, workshop_price(workshop, &round->result));
    /* A finished SAT sweep leaves nothing for the next, whatever it gained. */
    const bool is_spent = turn == TURN_MERGING && !progress->merged_up_to;
    /* Windows also shift the structure for later gains, and on a GPU they shift much more of it. */
    const bool used_gpu = round->windows && is_sized_for_gpu(&workshop->settings);
    const uint64_t gain =
        is_spent ? 0 : saved * (used_gpu ? workshop->settings.tuning.gpu_credit : 1);
    rota_record(&progress->rota, turn, gain * 1000 / workshop->pricing.gate_cost, round->work);
    struct tool_effort *tool = progress->effort.tools + lesser(turn, TOOL_PATTERNS);
    tool->epochs++;
    tool->gates_saved += (int64_t)search->netlist.num_gates - round->result.num_gates;
    progress->effort.windows += round->windows;
    progress->status.moves += round->moves;
    progress->status.epochs++;
    circuit_free(&search->netlist);
    search->netlist = round->result;
    offer_netlist(search);
}

enum outcome wide_epoch(struct wide_search *search, const struct deadline *deadline,
                        struct error *err)
{
    const struct search_settings *settings = &search->workshop.settings;
    const struct wide_progress *progress = &search->progress;
    const enum turn turn = rota_next(&progress->rota, &settings->tuning, search->netlist.num_gates);
    struct round round = {.netlist = &search->netlist,
                          .max_depth = progress->node_depth,
                          .stream =
                              stream_for(settings->seed, FOR_NETLIST, progress->status.epochs, 0)};
    const enum outcome outcome = take_turn(search, turn, &round, deadline, err);
    search->device_seconds += round.device_seconds;
    if (outcome == OUTCOME_DONE)
        keep_round(search, turn, &round);
    else
        circuit_free(&round.result);
    return outcome;
}

const struct search_status *wide_status(const struct wide_search *search)
{
    return &search->progress.status;
}

const struct champion *wide_champion(const struct wide_search *search)
{
    return &search->champion;
}

const struct wide_effort *wide_effort(const struct wide_search *search)
{
    return &search->progress.effort;
}

double wide_device_seconds(const struct wide_search *search)
{
    return search->device_seconds;
}
