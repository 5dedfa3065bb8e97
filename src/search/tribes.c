#include "search/tribes.h"

#include "core/memory.h"
#include "search/champions.h"
#include "search/jobs.h"
#include "search/recipes.h"
#include "search/schedule.h"

#include <stdlib.h>

enum { FIRST_CYCLE_EPOCHS = 32, MOST_TRIBES_A_LEVEL = 8 };

static uint32_t first_regime(const struct search *search, const struct circuit *nodes, bool right)
{
    const bool exact = search->settings.goal.bounds.metric == METRIC_EXACT;
    if (right && whole_table_suits(search, nodes->num_gates, 0))
        return REGIME_WHOLE;
    return right || !exact ? REGIME_GUARD : REGIME_REPAIR;
}

static void begin_cycle(const struct search *search, struct tribe *tribe, uint64_t length)
{
    tribe->cycle_start = search->status.epochs;
    tribe->cycle_length = length;
    tribe->price_before_cycle = tribe->best_price;
}

static uint64_t first_cycle_length(const struct search *search)
{
    /* What an approximate circuit gives up first decides what it can become. */
    const uint64_t care = search->encoding.problem.numeric ? 4 : 1;
    return care * FIRST_CYCLE_EPOCHS + search->status.epochs / 16;
}

static bool plant_tribe(struct search *search, unsigned index, const struct circuit *nodes,
                        const struct pedigree *pedigree, struct error *err)
{
    struct tribe *tribe = search->society.tribes + index;
    const enum source source = tribe->recipe.source;
    const bool right = source != SOURCE_NOTHING &&
                       (source == SOURCE_CHAMPION || tribe->level < search->levels_met[source]);
    uint32_t *record = encode_circuit(&search->encoding, nodes);
    struct walker *walker = (struct walker *)record;
    walker->proven = right ? PROOF_HOLDS : PROOF_NONE;
    walker->failing_rows = !right;
    walker->tolerance = first_tolerance(search, tribe->level);
    walker->pedigree = *pedigree;
    tribe->start = pedigree->start;
    tribe->regime = first_regime(search, nodes, right);
    tribe->growing = !right;
    tribe->seed_gates = walker->gates;
    tribe->seed_lowered_gates = walker->gates + 2 * walker->xors;
    const bool ok = backend_write_seed(search->backend, index, record, err);
    free(record);
    return ok;
}

static bool plant_from_source(struct search *search, unsigned index, struct error *err)
{
    const struct tribe *tribe = search->society.tribes + index;
    const enum source source = tribe->recipe.source;
    if (source != SOURCE_CHAMPION) {
        const struct pedigree pedigree = {.start = source_start(source),
                                          .birth_epoch = (uint32_t)search->status.epochs};
        return plant_tribe(search, index, search->sources + source, &pedigree, err);
    }
    const struct champion *champion = search->champions + tribe->level;
    struct circuit nodes = circuit_lower(&champion->circuit, true);
    const bool ok = plant_tribe(search, index, &nodes, &champion->pedigree, err);
    circuit_free(&nodes);
    return ok;
}

bool plant_newborn_tribes(struct search *search, struct error *err)
{
    for (unsigned i = 0; i < search->society.num_tribes; i++)
        if (search->society.tribes[i].newborn && !plant_from_source(search, i, err))
            return false;
    return true;
}

static void found_tribe(struct search *search, struct tribe *tribe)
{
    const struct recipe recipe = draw_recipe(search, tribe->level);
    search->society.founded[tribe->level]++;
    *tribe = (struct tribe){.recipe = recipe,
                            .level = tribe->level,
                            .newborn = true,
                            .regime = REGIME_GUARD,
                            .seed_gates = recipe.source == SOURCE_CHAMPION
                                              ? search->champions[tribe->level].size.gates
                                              : search->sources[recipe.source].num_gates,
                            .best_price = NO_PRICE,
                            .birth = search->status.epochs,
                            .last_row_epoch = search->status.epochs,
                            .census = tribe->census};
    /* A guess, to share out the islands by; plant_tribe decides. */
    if (tribe->seed_gates && whole_table_suits(search, tribe->seed_gates, 0))
        tribe->regime = REGIME_WHOLE;
    begin_cycle(search, tribe, first_cycle_length(search));
}

/* Where a tribe stands among those of its level: how many have done better. */
static uint32_t standing(const struct society *society, const struct tribe *tribe)
{
    uint32_t better = 0;
    for (const struct tribe *other = society->tribes; other < society->tribes + society->num_tribes;
         other++)
        better += other->level == tribe->level &&
                  (other->best_price < tribe->best_price ||
                   (other->best_price == tribe->best_price && other < tribe));
    return better;
}

/* The best tribes of a level get more. So does one that is growing and still small: structure
 * is found by chance, and sooner among more walkers. */
static uint32_t tribe_weight(const struct search *search, const struct tribe *tribe)
{
    const struct champion *champion = search->champions + tribe->level;
    if (tribe->growing)
        return mean_gates(tribe) < champion->size.gates ? 3 : 1;
    const uint32_t place = tribe->best_price == NO_PRICE ? 2 : standing(&search->society, tribe);
    if (place == 0)
        return mean_gates(tribe) > LARGE_GATES ? 14 : 6;
    return place < 4 ? 5 - place : 1;
}

void share_islands(const struct search *search, uint32_t *shares)
{
    const struct society *society = &search->society;
    uint64_t total = 0;
    for (unsigned i = 0; i < society->num_tribes; i++) {
        shares[i] = tribe_weight(search, society->tribes + i);
        total += shares[i];
    }
    /* Each tribe has one island, and rounding the running total hands out all the others. */
    const uint64_t spare = search->settings.islands - society->num_tribes;
    uint64_t before = 0;
    for (unsigned i = 0; i < society->num_tribes; i++) {
        const uint64_t after = before + shares[i];
        shares[i] = 1 + (uint32_t)(spare * after / total - spare * before / total);
        before = after;
    }
}

void found_society(struct search *search)
{
    struct society *society = &search->society;
    const unsigned levels = search->settings.levels, islands = search->settings.islands / levels;
    const unsigned wanted = lesser(greater(islands / 4, 4), MOST_TRIBES_A_LEVEL);
    society->num_tribes = levels * lesser(lesser(wanted, islands), MAX_TRIBES / levels);
    for (unsigned i = 0; i < society->num_tribes; i++) {
        society->tribes[i].level = i % levels;
        found_tribe(search, society->tribes + i);
    }
    for (unsigned island = 0; island < search->settings.islands; island++)
        search->tribe_of[island] = (uint8_t)(island % greater(society->num_tribes, 1));
}

void found_society_on_champions(struct search *search)
{
    search->society = (struct society){0};
    found_society(search);
    for (unsigned level = 0; level < search->settings.levels; level++)
        if (champion_can_seed(search, level))
            search->society.tribes[level].recipe.source = SOURCE_CHAMPION;
}

static uint64_t walkers_of(const struct search *search, const struct tribe *tribe)
{
    return tribe->census.sum.islands * search->settings.population;
}

/* A growing circuit swells before it finds its structure, but not this far beyond the champion. */
static bool has_overgrown(const struct search *search, const struct tribe *tribe)
{
    const uint64_t gates = mean_gates(tribe);
    const struct champion *champion = search->champions + tribe->level;
    if (gates + gates / 16 >= search->encoding.problem.max_gates)
        return true;
    if (!champion->found || tribe->recipe.source == SOURCE_USER)
        return false;
    return gates >
           (uint64_t)champion->size.gates * 3 / 2 + 32 + 4ull * search->encoding.problem.outputs;
}

/* Returns whether the tribe lives on. */
static bool grow(const struct search *search, struct tribe *tribe)
{
    const struct census *census = &tribe->census;
    if (4 * census->sum.proven >= walkers_of(search, tribe)) {
        const uint64_t growth = search->status.epochs - tribe->birth;
        tribe->growing = false;
        tribe->regime = REGIME_GUARD;
        begin_cycle(search, tribe, first_cycle_length(search) + growth / 3);
        return true;
    }
    const uint64_t now = search->status.epochs, rows = mean_rows(tribe);
    if (rows > tribe->most_rows) {
        tribe->most_rows = (uint32_t)rows;
        tribe->last_row_epoch = now;
    }
    const bool stuck = now - tribe->last_row_epoch > 256 + (now - tribe->birth) / 2;
    return !stuck && !has_overgrown(search, tribe);
}

/* After a cycle, a tribe lives on if it leads and is near its best, or could take the lead at its
 * pace. */
static bool is_promising(const struct search *search, const struct tribe *tribe)
{
    const uint64_t best = tribe->best_price, record = search->champion_prices[tribe->level];
    if (best == NO_PRICE)
        return tribe->cycles < 3;
    const uint64_t gain = lesser(tribe->price_before_cycle - tribe->best_price, (uint32_t)best / 8);
    if (standing(&search->society, tribe) == 0)
        return gain || tribe->cycle_length < search->status.epochs / 4;
    return best <= record + 2 * gain && gain;
}

static bool cool(const struct search *search, struct tribe *tribe)
{
    if (tribe->census.sum.proven == walkers_of(search, tribe) &&
        whole_table_suits(search, mean_gates(tribe), mean_rows(tribe)))
        tribe->regime = REGIME_WHOLE;
    if (search->status.epochs < tribe->cycle_start + tribe->cycle_length)
        return true;
    if (!is_promising(search, tribe))
        return false;
    tribe->cycles++;
    begin_cycle(search, tribe, 2 * tribe->cycle_length);
    return true;
}

void advance_tribes(struct search *search)
{
    struct society *society = &search->society;
    for (struct tribe *tribe = society->tribes; tribe < society->tribes + society->num_tribes;
         tribe++) {
        tribe->newborn = false;
        tribe->best_price = lesser(tribe->best_price, (uint32_t)(tribe->census.least.trophy >> 32));
    }
    for (unsigned i = 0; i < society->num_tribes; i++) {
        struct tribe *tribe = society->tribes + i;
        const bool lives = tribe->growing ? grow(search, tribe) : cool(search, tribe);
        if (!lives)
            found_tribe(search, tribe);
    }
}
