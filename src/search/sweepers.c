#include "search/sweepers.h"

#include "search/crossover.h"
#include "search/error_limits.h"
#include "search/streams.h"
#include "search/sweep_schedule.h"
#include "starts/request.h"

#include <stdlib.h>

bool sweeps_are_due(const struct context *context)
{
    const struct champion *champion = context->champions->of_level;
    /* Sweeps of so large a table are slow, and make no use of the error allowed. */
    const uint32_t least =
        needs_screens(context) ? context->tuning->walker_gates : context->tuning->sweep_gates;
    return champion->found && champion->size.gates >= least &&
           start_is_allowed(context->settings->start, champion->pedigree.start) &&
           gate_set_is_complete(&context->settings->goal.gates) &&
           !bounds_limit_ands(&context->settings->goal.bounds) && context->encoding->specified_rows;
}

/* A sweep keeps the depth of the nodes, but the goal's gates may add to it. */
static bool is_too_deep(const struct context *context, const struct circuit *nodes)
{
    const struct champions *champions = context->champions;
    const unsigned max_depth = champions->of_level->bounds.max_depth;
    if (!max_depth)
        return false;
    struct circuit built = build_from_mappings(champions->pricing, nodes, NULL);
    const unsigned depth = circuit_measure(&built, &champions->goal->gates).depth;
    circuit_free(&built);
    return depth > max_depth;
}

uint64_t sweeper_cost(const struct context *context, const struct circuit *nodes)
{
    return nodes_cost(nodes, node_costs_of(&context->settings->goal.gates))
           << is_too_deep(context, nodes);
}

void sweepers_free(struct sweepers *sweepers)
{
    for (uint32_t i = 0; i < sweepers->count; i++)
        circuit_free(&sweepers->all[i].nodes);
    *sweepers = (struct sweepers){0};
}

static struct sweeper sweeper_from(const struct context *context, const struct circuit *circuit,
                                   struct pedigree pedigree)
{
    const bool use_xor = node_costs_of(&context->settings->goal.gates).use_xor;
    struct sweeper sweeper = {.nodes = circuit_lower(circuit, use_xor),
                              .pedigree = pedigree,
                              .heat = context->tuning->sweep_heat};
    ports_free(&sweeper.nodes.ports);
    return sweeper;
}

static struct sweeper champion_as_sweeper(const struct context *context)
{
    const struct champion *champion = context->champions->of_level;
    return sweeper_from(context, &champion->circuit, champion->pedigree);
}

/* Cheapest first; equals keep their order. */
static void rank_sweepers(struct sweepers *sweepers, const struct context *context)
{
    uint64_t costs[MAX_SWEEPERS];
    for (uint32_t i = 0; i < sweepers->count; i++) {
        const struct sweeper sweeper = sweepers->all[i];
        const uint64_t cost = sweeper_cost(context, &sweeper.nodes);
        uint32_t place = i;
        for (; place && costs[place - 1] > cost; place--) {
            sweepers->all[place] = sweepers->all[place - 1];
            costs[place] = costs[place - 1];
        }
        sweepers->all[place] = sweeper;
        costs[place] = cost;
    }
}

/* Outputs of two approximate circuits may miss a bound that each meets. */
static bool may_cross(const struct sweepers *sweepers, const struct context *context)
{
    const struct search_settings *settings = context->settings;
    return sweepers->count > 1 && settings->topology != TOPOLOGY_NONE &&
           sweepers->all[0].nodes.ports.num_outputs > 1 &&
           bounds_are_exact(&settings->goal.bounds) &&
           sweepers->pulse_length >= context->tuning->crossover_pulse;
}

/* A copy of a survivor, or its child with any other of the last pulse. */
static struct sweeper breed(const struct sweepers *sweepers, const struct context *context,
                            uint32_t place, uint32_t survivor)
{
    const struct tuning *tuning = context->tuning;
    const struct sweeper *mother = sweepers->all + survivor;
    struct stream stream =
        stream_for(context->settings->seed, FOR_BREEDING, sweepers->sweeps, place);
    struct sweeper child = {.pedigree = mother->pedigree,
                            .heat = varied_heat(tuning, mother->heat, &stream),
                            .cost_before_pulse = mother->cost_before_pulse};
    if (may_cross(sweepers, context) && draw_odds(&stream, tuning->odds_crossover)) {
        const uint32_t father =
            (survivor + 1 + draw_below(&stream, sweepers->count - 1)) % sweepers->count;
        child.nodes = cross_circuits(&mother->nodes, &sweepers->all[father].nodes,
                                     tuning->fathers_outputs, &stream);
    } else {
        child.nodes = circuit_copy(&mother->nodes);
    }
    return child;
}

/* Keeps the first `survivors`, and fills the places that the islands have with their offspring. */
static void begin_pulse(struct sweepers *sweepers, const struct context *context,
                        uint32_t survivors)
{
    sweepers->width = sweep_width(context, sweepers->all[0].nodes.num_gates);
    sweepers->pulse_start = sweepers->sweeps;
    sweepers->pulse_length = pulse_length(context->tuning, sweepers->sweeps);
    sweepers->price_before_pulse = context->champions->prices[0];
    sweepers->gain = 0;
    const uint32_t places =
        greater(1, lesser(context->settings->islands / sweepers->width, MAX_SWEEPERS));
    survivors = greater(1, lesser(survivors, places));
    for (uint32_t i = 0; i < survivors; i++)
        sweepers->all[i].cost_before_pulse = sweeper_cost(context, &sweepers->all[i].nodes);
    struct sweeper offspring[MAX_SWEEPERS];
    for (uint32_t i = survivors; i < places; i++)
        offspring[i] = breed(sweepers, context, i, (i - survivors) % survivors);
    for (uint32_t i = survivors; i < sweepers->count; i++)
        circuit_free(&sweepers->all[i].nodes);
    for (uint32_t i = survivors; i < places; i++)
        sweepers->all[i] = offspring[i];
    sweepers->count = places;
}

/* The smallest start is not always the one that ends smallest. */
static bool is_rival(const struct context *context, const struct seed *seed)
{
    const struct champions *champions = context->champions;
    return seed->levels_met && seed->price > champions->prices[0] &&
           100ull * seed->price <= (uint64_t)context->tuning->sweep_rivals * champions->prices[0] &&
           start_is_allowed(context->settings->start, source_start(seed->source)) &&
           !is_too_deep(context, &seed->nodes);
}

static void found_sweepers(struct sweepers *sweepers, const struct context *context)
{
    const struct seeds *seeds = context->seeds;
    sweepers_free(sweepers);
    sweepers->share = context->tuning->most_sweep_share;
    sweepers->all[sweepers->count++] = champion_as_sweeper(context);
    for (const struct seed *seed = seeds->all; seed < seeds->all + seeds->count; seed++)
        if (sweepers->count < MAX_SWEEPERS && is_rival(context, seed))
            sweepers->all[sweepers->count++] = sweeper_from(
                context, &seed->nodes, (struct pedigree){.start = source_start(seed->source)});
    rank_sweepers(sweepers, context);
    begin_pulse(sweepers, context, sweepers->count);
}

/* It takes the last place's room if the walkers have found it, or if the sweepers have strayed. */
static void admit_champion(struct sweepers *sweepers, const struct context *context)
{
    enum { STRAYED_PER_CENT = 101 };
    struct sweeper champion = champion_as_sweeper(context);
    const uint64_t per_cent = walkers_gain(sweepers, context) ? 100 : STRAYED_PER_CENT;
    if (per_cent * sweeper_cost(context, &champion.nodes) >=
        100 * sweeper_cost(context, &sweepers->all[0].nodes)) {
        circuit_free(&champion.nodes);
        return;
    }
    champion.heat = sweepers->all[0].heat;
    circuit_free(&sweepers->all[sweepers->count - 1].nodes);
    sweepers->all[sweepers->count - 1] = champion;
    rank_sweepers(sweepers, context);
}

static void end_pulse(struct sweepers *sweepers, const struct context *context)
{
    const bool selects = context->settings->selection_interval != 0;
    sweepers->share = next_sweep_share(sweepers, context);
    for (struct sweeper *sweeper = sweepers->all; sweeper < sweepers->all + sweepers->count;
         sweeper++)
        sweeper->heat =
            adapted_heat(context->tuning, sweeper, sweeper_cost(context, &sweeper->nodes));
    rank_sweepers(sweepers, context);
    admit_champion(sweepers, context);
    const uint32_t per_cent = selects ? context->tuning->sweep_survivors : 100;
    begin_pulse(sweepers, context, (sweepers->count * per_cent + 99) / 100);
}

void advance_sweepers(struct sweepers *sweepers, const struct context *context)
{
    enum { OUTDATED_BY_ONE_IN = 10 };
    if (!sweeps_are_due(context)) {
        if (sweepers->count)
            sweepers_free(sweepers);
        return;
    }
    if (!sweepers->count ||
        walkers_gain(sweepers, context) > sweepers->price_before_pulse / OUTDATED_BY_ONE_IN)
        found_sweepers(sweepers, context);
    else if (sweepers->sweeps >= sweepers->pulse_start + sweepers->pulse_length)
        end_pulse(sweepers, context);
}
