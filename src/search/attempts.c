#include "search/attempts.h"

#include "core/memory.h"
#include "search/champions.h"
#include "search/jobs.h"
#include "search/schedule.h"
#include "search/strategies.h"

#include <stdlib.h>

enum { FIRST_CYCLE_EPOCHS = 32, MOST_ATTEMPTS_A_LEVEL = 8 };

static uint32_t first_regime(const struct instance *instance, const struct circuit *nodes,
                             bool right)
{
    const bool exact = instance->settings.goal.bounds.metric == METRIC_EXACT;
    if (right && whole_table_suits(instance, nodes->num_gates, 0))
        return REGIME_WHOLE;
    return right || !exact ? REGIME_GUARD : REGIME_REPAIR;
}

static void begin_cycle(const struct instance *instance, struct attempt *attempt, uint64_t length)
{
    attempt->cycle_start = instance->status.epochs;
    attempt->cycle_length = length;
    attempt->price_before_cycle = attempt->best_price;
}

static uint64_t first_cycle_length(const struct instance *instance)
{
    /* What an approximate circuit gives up first decides what it can become. */
    const uint64_t care = instance->encoding.problem.numeric ? 4 : 1;
    return care * FIRST_CYCLE_EPOCHS + instance->status.epochs / 16;
}

static bool plant_attempt(struct instance *instance, unsigned index, const struct circuit *nodes,
                          const struct pedigree *pedigree, struct error *err)
{
    struct attempt *attempt = instance->archipelago.attempts + index;
    const enum source source = attempt->strategy.source;
    const bool right = source != SOURCE_NOTHING &&
                       (source == SOURCE_CHAMPION || attempt->level < instance->levels_met[source]);
    uint32_t *record = encode_circuit(&instance->encoding, nodes);
    struct walker *walker = (struct walker *)record;
    walker->proven = right ? PROOF_HOLDS : PROOF_NONE;
    walker->failing_rows = !right;
    walker->tolerance = first_tolerance(instance, attempt->level);
    walker->pedigree = *pedigree;
    attempt->start = pedigree->start;
    attempt->regime = first_regime(instance, nodes, right);
    attempt->growing = !right;
    attempt->seed_gates = walker->gates;
    attempt->seed_lowered_gates = walker->gates + 2 * walker->xors;
    const bool ok = backend_write_seed(instance->backend, index, record, err);
    free(record);
    return ok;
}

static bool plant_from_source(struct instance *instance, unsigned index, struct error *err)
{
    const struct attempt *attempt = instance->archipelago.attempts + index;
    const enum source source = attempt->strategy.source;
    if (source != SOURCE_CHAMPION) {
        const struct pedigree pedigree = {.start = source_start(source),
                                          .birth_epoch = (uint32_t)instance->status.epochs};
        return plant_attempt(instance, index, instance->sources + source, &pedigree, err);
    }
    const struct champion *champion = instance->champions + attempt->level;
    struct circuit nodes = circuit_lower(&champion->circuit, true);
    const bool ok = plant_attempt(instance, index, &nodes, &champion->pedigree, err);
    circuit_free(&nodes);
    return ok;
}

bool plant_fresh_attempts(struct instance *instance, struct error *err)
{
    for (unsigned i = 0; i < instance->archipelago.num_attempts; i++)
        if (instance->archipelago.attempts[i].fresh && !plant_from_source(instance, i, err))
            return false;
    return true;
}

static void found_attempt(struct instance *instance, struct attempt *attempt)
{
    const struct strategy strategy = draw_strategy(instance, attempt->level);
    instance->archipelago.founded[attempt->level]++;
    *attempt = (struct attempt){.strategy = strategy,
                                .level = attempt->level,
                                .fresh = true,
                                .regime = REGIME_GUARD,
                                .seed_gates = strategy.source == SOURCE_CHAMPION
                                                  ? instance->champions[attempt->level].size.gates
                                                  : instance->sources[strategy.source].num_gates,
                                .best_price = NO_PRICE,
                                .birth = instance->status.epochs,
                                .last_row_epoch = instance->status.epochs,
                                .census = attempt->census};
    /* A guess, to share out the islands by; plant_attempt decides. */
    if (attempt->seed_gates && whole_table_suits(instance, attempt->seed_gates, 0))
        attempt->regime = REGIME_WHOLE;
    begin_cycle(instance, attempt, first_cycle_length(instance));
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
static uint32_t attempt_weight(const struct instance *instance, const struct attempt *attempt)
{
    const struct champion *champion = instance->champions + attempt->level;
    if (attempt->growing)
        return mean_gates(attempt) < champion->size.gates ? 3 : 1;
    const uint32_t place =
        attempt->best_price == NO_PRICE ? 2 : standing(&instance->archipelago, attempt);
    if (place == 0)
        return mean_gates(attempt) > LARGE_GATES ? 14 : 6;
    return place < 4 ? 5 - place : 1;
}

void share_islands(const struct instance *instance, uint32_t *shares)
{
    const struct archipelago *archipelago = &instance->archipelago;
    uint64_t total = 0;
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        shares[i] = attempt_weight(instance, archipelago->attempts + i);
        total += shares[i];
    }
    /* Each attempt has one island, and rounding the running total hands out all the others. */
    const uint64_t spare = instance->settings.islands - archipelago->num_attempts;
    uint64_t before = 0;
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        const uint64_t after = before + shares[i];
        shares[i] = 1 + (uint32_t)(spare * after / total - spare * before / total);
        before = after;
    }
}

void found_archipelago(struct instance *instance)
{
    struct archipelago *archipelago = &instance->archipelago;
    const unsigned levels = instance->settings.levels,
                   islands = instance->settings.islands / levels;
    const unsigned wanted = lesser(greater(islands / 4, 4), MOST_ATTEMPTS_A_LEVEL);
    archipelago->num_attempts = levels * lesser(lesser(wanted, islands), MAX_ATTEMPTS / levels);
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        archipelago->attempts[i].level = i % levels;
        found_attempt(instance, archipelago->attempts + i);
    }
    for (unsigned island = 0; island < instance->settings.islands; island++)
        instance->attempt_of[island] = (uint8_t)(island % greater(archipelago->num_attempts, 1));
}

void found_archipelago_on_champions(struct instance *instance)
{
    instance->archipelago = (struct archipelago){0};
    found_archipelago(instance);
    for (unsigned level = 0; level < instance->settings.levels; level++)
        if (champion_can_seed(instance, level))
            instance->archipelago.attempts[level].strategy.source = SOURCE_CHAMPION;
}

static uint64_t walkers_of(const struct instance *instance, const struct attempt *attempt)
{
    return attempt->census.sum.islands * instance->settings.population;
}

/* A growing circuit swells before it finds its structure, but not this far beyond the champion. */
static bool has_overgrown(const struct instance *instance, const struct attempt *attempt)
{
    const uint64_t gates = mean_gates(attempt);
    const struct champion *champion = instance->champions + attempt->level;
    if (gates + gates / 16 >= instance->encoding.problem.max_gates)
        return true;
    if (!champion->found || attempt->strategy.source == SOURCE_USER)
        return false;
    return gates >
           (uint64_t)champion->size.gates * 3 / 2 + 32 + 4ull * instance->encoding.problem.outputs;
}

/* Returns whether the attempt lives on. */
static bool grow(const struct instance *instance, struct attempt *attempt)
{
    const struct census *census = &attempt->census;
    if (4 * census->sum.proven >= walkers_of(instance, attempt)) {
        const uint64_t growth = instance->status.epochs - attempt->birth;
        attempt->growing = false;
        attempt->regime = REGIME_GUARD;
        begin_cycle(instance, attempt, first_cycle_length(instance) + growth / 3);
        return true;
    }
    const uint64_t now = instance->status.epochs, rows = mean_rows(attempt);
    if (rows > attempt->most_rows) {
        attempt->most_rows = (uint32_t)rows;
        attempt->last_row_epoch = now;
    }
    const bool stuck = now - attempt->last_row_epoch > 256 + (now - attempt->birth) / 2;
    return !stuck && !has_overgrown(instance, attempt);
}

/* After a cycle, an attempt lives on if it leads and is near its best, or could take the lead at
 * its pace. */
static bool is_promising(const struct instance *instance, const struct attempt *attempt)
{
    const uint64_t best = attempt->best_price, record = instance->champion_prices[attempt->level];
    if (best == NO_PRICE)
        return attempt->cycles < 3;
    const uint64_t gain =
        lesser(attempt->price_before_cycle - attempt->best_price, (uint32_t)best / 8);
    if (standing(&instance->archipelago, attempt) == 0)
        return gain || attempt->cycle_length < instance->status.epochs / 4;
    return best <= record + 2 * gain && gain;
}

static bool cool(const struct instance *instance, struct attempt *attempt)
{
    if (attempt->census.sum.proven == walkers_of(instance, attempt) &&
        whole_table_suits(instance, mean_gates(attempt), mean_rows(attempt)))
        attempt->regime = REGIME_WHOLE;
    if (instance->status.epochs < attempt->cycle_start + attempt->cycle_length)
        return true;
    if (!is_promising(instance, attempt))
        return false;
    attempt->cycles++;
    begin_cycle(instance, attempt, 2 * attempt->cycle_length);
    return true;
}

void advance_attempts(struct instance *instance)
{
    struct archipelago *archipelago = &instance->archipelago;
    for (struct attempt *attempt = archipelago->attempts;
         attempt < archipelago->attempts + archipelago->num_attempts; attempt++) {
        attempt->fresh = false;
        attempt->best_price =
            lesser(attempt->best_price, (uint32_t)(attempt->census.least.epoch_best >> 32));
    }
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        struct attempt *attempt = archipelago->attempts + i;
        const bool lives = attempt->growing ? grow(instance, attempt) : cool(instance, attempt);
        if (!lives)
            found_attempt(instance, attempt);
    }
}
