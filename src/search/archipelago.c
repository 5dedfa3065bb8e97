#include "search/archipelago.h"

#include "search/error_limits.h"
#include "search/genes.h"
#include "search/jobs.h"
#include "search/strategies.h"
#include "search/sweepers.h"

#include <assert.h>
#include <stdlib.h>

static uint32_t first_regime(const struct context *context, const struct circuit *nodes, bool right)
{
    const bool exact = bounds_are_exact(&context->settings->goal.bounds);
    if (right && whole_table_suits(context, nodes->num_gates, 0))
        return REGIME_WHOLE;
    return right || !exact ? REGIME_GUARD : REGIME_REPAIR;
}

static void begin_cycle(const struct context *context, struct attempt *attempt, uint64_t length)
{
    attempt->cycle_start = context->epoch;
    attempt->cycle_length = length;
    attempt->price_before_cycle = attempt->best_price;
}

static uint64_t first_cycle_length(const struct context *context)
{
    /* What an approximate circuit gives up first decides what it can become. */
    const struct tuning *tuning = context->tuning;
    return (context->encoding->problem.numeric && !needs_screens(context)
                ? tuning->first_cycle_numeric
                : tuning->first_cycle) +
           context->epoch / tuning->first_cycle_by_age;
}

static uint32_t *plant_seed(struct attempt *attempt, const struct context *context,
                            const struct seed *seed, const struct pedigree *pedigree)
{
    const bool right = attempt->level < seed->levels_met;
    uint32_t *record = encode_circuit(context->encoding, &seed->nodes, seed->genes);
    struct walker *walker = (struct walker *)record;
    walker->proven = right ? PROOF_HOLDS : PROOF_NONE;
    walker->failing_rows = !right;
    set_first_leeway(context, attempt->level, walker);
    walker->pedigree = *pedigree;
    attempt->start = pedigree->start;
    attempt->regime = first_regime(context, &seed->nodes, right);
    attempt->growing = !right;
    attempt->seed_gates = walker->gates;
    attempt->seed_lowered_gates = walker->gates + 2 * walker->xors;
    return record;
}

static uint32_t *plant_champion(struct attempt *attempt, const struct context *context)
{
    const struct champion *champion = context->champions->of_level + attempt->level;
    const struct pricing *pricing = context->encoding->pricing;
    struct seed seed = {.levels_met = attempt->level + 1};
    seed.nodes = pricing->library.free_inverters
                     ? circuit_lower(&champion->circuit, true)
                     : recover_genes(pricing, &champion->circuit, &seed.genes);
    uint32_t *record = plant_seed(attempt, context, &seed, &champion->pedigree);
    circuit_free(&seed.nodes);
    free(seed.genes);
    return record;
}

uint32_t *plant_attempt(struct attempt *attempt, const struct context *context)
{
    assert(attempt->fresh);
    /* A saved attempt may name a start that is no longer built. */
    const uint32_t source = usable_source(context, attempt->level, attempt->strategy.source);
    attempt->strategy.source = source;
    if (source == SOURCE_CHAMPION)
        return plant_champion(attempt, context);
    const struct pedigree pedigree = {.start = source_start(source),
                                      .birth_epoch = (uint32_t)context->epoch};
    const struct seed *seed = find_seed(context->seeds, source, attempt->level);
    assert(seed);
    return plant_seed(attempt, context, seed, &pedigree);
}

static void found_attempt(struct archipelago *archipelago, const struct context *context,
                          struct attempt *attempt)
{
    const unsigned level = attempt->level;
    const struct strategy strategy = draw_strategy(context, level, archipelago->founded[level]++);
    const struct seed *seed = find_seed(context->seeds, strategy.source, level);
    *attempt = (struct attempt){.strategy = strategy,
                                .level = level,
                                .fresh = true,
                                .regime = REGIME_GUARD,
                                .seed_gates = seed ? seed->nodes.num_gates
                                                   : context->champions->of_level[level].size.gates,
                                .best_price = NO_PRICE,
                                .birth = context->epoch,
                                .last_row_epoch = context->epoch,
                                .census = attempt->census};
    /* A guess, to share out the islands by; plant_attempt decides. */
    if (attempt->seed_gates && whole_table_suits(context, attempt->seed_gates, 0))
        attempt->regime = REGIME_WHOLE;
    begin_cycle(context, attempt, first_cycle_length(context));
}

/* Where an attempt stands among those of its level: how many have done better. */
static uint32_t standing(const struct archipelago *archipelago, const struct attempt *attempt)
{
    uint32_t better = 0;
    for (const struct attempt *other = archipelago->attempts;
         other < archipelago->attempts + archipelago->num_attempts; other++)
        better += other->level == attempt->level &&
                  (other->best_price < attempt->best_price ||
                   (other->best_price == attempt->best_price && other < attempt));
    return better;
}

/* The best attempts of a level get more. So does one that is growing and still small: structure
 * is found by chance, and sooner among more walkers. */
static uint32_t attempt_weight(const struct archipelago *archipelago, const struct context *context,
                               const struct attempt *attempt)
{
    const struct champion *champion = context->champions->of_level + attempt->level;
    const struct tuning *tuning = context->tuning;
    if (attempt->growing)
        return mean_gates(attempt) < champion->size.gates ? tuning->share_growing : 1;
    /* The sweeps may have left all attempts behind. */
    const bool lags = sweeps_are_due(context) &&
                      100ull * attempt->best_price >
                          (uint64_t)tuning->lagging * context->champions->prices[attempt->level];
    const uint32_t place =
        attempt->best_price == NO_PRICE ? 2 : greater(lags, standing(archipelago, attempt));
    if (place == 0)
        return mean_gates(attempt) > tuning->large_gates ? tuning->share_large_leader
                                                         : tuning->share_leader;
    return place < tuning->share_runner_up ? tuning->share_runner_up + 1 - place : 1;
}

void share_islands(const struct archipelago *archipelago, const struct context *context,
                   uint32_t *shares)
{
    uint64_t total = 0;
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        shares[i] = attempt_weight(archipelago, context, archipelago->attempts + i);
        total += shares[i];
    }
    /* Each attempt has one island, and rounding the running total hands out all the others. */
    const uint64_t spare = context->settings->islands - archipelago->num_attempts;
    uint64_t before = 0;
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        const uint64_t after = before + shares[i];
        shares[i] = 1 + (uint32_t)(spare * after / total - spare * before / total);
        before = after;
    }
}

void found_archipelago(struct archipelago *archipelago, const struct context *context)
{
    const unsigned levels = context->settings->levels,
                   islands = context->settings->islands / levels;
    const unsigned wanted = lesser(greater(islands / context->tuning->islands_an_attempt, 4),
                                   context->tuning->most_attempts);
    archipelago->num_attempts = levels * lesser(lesser(wanted, islands), MAX_ATTEMPTS / levels);
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        archipelago->attempts[i].level = i % levels;
        found_attempt(archipelago, context, archipelago->attempts + i);
    }
    for (unsigned island = 0; island < context->settings->islands; island++)
        archipelago->attempt_of[island] = (uint8_t)(island % greater(archipelago->num_attempts, 1));
}

void found_archipelago_on_champions(struct archipelago *archipelago, const struct context *context)
{
    *archipelago = (struct archipelago){.attempt_of = archipelago->attempt_of};
    found_archipelago(archipelago, context);
    for (unsigned level = 0; level < context->settings->levels; level++)
        if (usable_source(context, level, SOURCE_CHAMPION) == SOURCE_CHAMPION)
            archipelago->attempts[level].strategy.source = SOURCE_CHAMPION;
}

static uint64_t walkers_of(const struct context *context, const struct attempt *attempt)
{
    return attempt->census.sum.islands * context->settings->population;
}

/* A growing circuit swells before it finds its structure, but not this far beyond the champion. */
static bool has_overgrown(const struct context *context, const struct attempt *attempt)
{
    const uint64_t gates = mean_gates(attempt);
    const struct champion *champion = context->champions->of_level + attempt->level;
    if (gates + gates / 16 >= room_to_grow(context->seeds, context->encoding->problem.max_gates))
        return true;
    if (!champion->found || attempt->strategy.source == SOURCE_USER)
        return false;
    return gates > (uint64_t)champion->size.gates * context->tuning->overgrowth / 100 + 32 +
                       4ull * context->encoding->problem.outputs;
}

/* Returns whether the attempt lives on. */
static bool grow(const struct context *context, struct attempt *attempt)
{
    const struct census *census = &attempt->census;
    if (100 * census->sum.proven >= context->tuning->grown_share * walkers_of(context, attempt)) {
        const uint64_t growth = context->epoch - attempt->birth;
        attempt->growing = false;
        attempt->regime = REGIME_GUARD;
        begin_cycle(context, attempt, first_cycle_length(context) + growth / 3);
        return true;
    }
    const uint64_t now = context->epoch, rows = mean_rows(attempt);
    if (rows > attempt->most_rows) {
        attempt->most_rows = (uint32_t)rows;
        attempt->last_row_epoch = now;
    }
    const bool stuck =
        now - attempt->last_row_epoch > context->tuning->stuck_epochs + (now - attempt->birth) / 2;
    return !stuck && !has_overgrown(context, attempt);
}

/* After a cycle, an attempt lives on if it leads and is near its best, or could take the lead at
 * its pace. */
static bool is_promising(const struct archipelago *archipelago, const struct context *context,
                         const struct attempt *attempt)
{
    const uint64_t best = attempt->best_price, record = context->champions->prices[attempt->level];
    if (best == NO_PRICE)
        return attempt->cycles < context->tuning->barren_cycles;
    const uint64_t gain =
        lesser(attempt->price_before_cycle - attempt->best_price, (uint32_t)best / 8);
    if (standing(archipelago, attempt) == 0)
        return gain || attempt->cycle_length < context->epoch / 4;
    return best <= record + context->tuning->promise * gain && gain;
}

static bool cool(const struct archipelago *archipelago, const struct context *context,
                 struct attempt *attempt)
{
    if (attempt->census.sum.proven == walkers_of(context, attempt) &&
        whole_table_suits(context, mean_gates(attempt), mean_rows(attempt)))
        attempt->regime = REGIME_WHOLE;
    if (context->epoch < attempt->cycle_start + attempt->cycle_length)
        return true;
    if (!is_promising(archipelago, context, attempt))
        return false;
    attempt->cycles++;
    begin_cycle(context, attempt, 2 * attempt->cycle_length);
    return true;
}

void advance_attempts(struct archipelago *archipelago, const struct context *context)
{
    for (struct attempt *attempt = archipelago->attempts;
         attempt < archipelago->attempts + archipelago->num_attempts; attempt++) {
        attempt->fresh = false;
        attempt->best_price = latest_best_price(attempt);
    }
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        struct attempt *attempt = archipelago->attempts + i;
        const bool lives =
            attempt->growing ? grow(context, attempt) : cool(archipelago, context, attempt);
        if (!lives)
            found_attempt(archipelago, context, attempt);
    }
}
