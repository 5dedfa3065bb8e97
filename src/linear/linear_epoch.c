/* An epoch: islands whose cycle is over begin another, every walker walks, and the best is proved.
 */
#include "core/memory.h"
#include "linear/linear_search.h"
#include "linear/linear_state.h"
#include "netlist/words.h"
#include "search/streams.h"

#include <stdlib.h>

enum { STREAM_OF_CYCLE, STREAM_OF_SELECTION, STREAM_OF_WALKERS };

/* An island's part in the epoch. The island itself stays as it is until that is done. */
struct outing {
    struct cycle cycle;
    struct circuit start; /* if the cycle is new */
};

static struct stream island_stream(const struct linear_search *search, unsigned own, uint32_t use)
{
    return substream(stream_for(search->settings.seed, FOR_LINEAR, search->status.epochs,
                                search->own.first + own),
                     use);
}

static void plan_outing(const struct linear_search *search, unsigned own, struct outing *outing,
                        struct walk_order *orders, const struct deadline *deadline)
{
    const struct search_settings *settings = &search->settings;
    const struct linear_island *island = &search->islands[own];
    const struct cycle_sources sources = {&search->map.matrix, search->rules.max_depth,
                                          &search->given, &search->best};
    const bool is_new = island->cycle.age == island->cycle.epochs;
    outing->cycle = island->cycle;
    if (is_new)
        outing->start = cycle_begin(&outing->cycle, &sources, settings, search->status.epochs,
                                    search->own.first + own,
                                    island_stream(search, own, STREAM_OF_CYCLE), deadline);
    const struct stream stream = island_stream(search, own, STREAM_OF_WALKERS);
    for (unsigned k = 0; k < settings->population; k++) {
        orders[k].circuit = is_new ? &outing->start : &island->walkers[k];
        orders[k].task =
            cycle_task(&outing->cycle, orders[k].circuit, &settings->tuning, substream(stream, k));
    }
}

static void keep_outing(struct linear_search *search, unsigned own, const struct outing *outing,
                        struct walk_order *orders)
{
    const unsigned population = search->settings.population;
    struct linear_island *island = &search->islands[own];
    island_free(island, population);
    island->cycle = outing->cycle;
    island->cycle.age++;
    island->walkers = allocate(population, sizeof *island->walkers);
    for (unsigned k = 0; k < population; k++) {
        island->walkers[k] = orders[k].last;
        orders[k].last = (struct circuit){0};
    }
    island_select(island, &search->settings, island_stream(search, own, STREAM_OF_SELECTION));
}

/* Of equals, the first walker's. An island whose best is wrong, after two signatures have collided,
 * begins anew. */
static void harvest(struct linear_search *search, const struct walk_order *orders)
{
    const unsigned population = search->settings.population;
    const uint32_t first = search->own.first * population;
    uint64_t leader = UINT64_MAX;
    for (uint32_t i = 0; i < search->own.count * population; i++)
        if (orders[i].best.outputs)
            leader = MIN(leader, (uint64_t)orders[i].best_rank << 32 | (first + i));
    ranks_min(search->ranks, &leader, 1);
    if (leader == UINT64_MAX)
        return;
    const unsigned walker = (uint32_t)leader, island = walker / population;
    const unsigned owner = ranks_owner(search->ranks, island, search->settings.islands);
    const bool is_own = owner == ranks_self(search->ranks);
    g_autoptr(GArray) parcel = g_array_new(false, false, sizeof(uint32_t));
    if (is_own)
        put_circuit(&(struct words){.out = parcel}, &orders[walker - first].best);
    struct words words = broadcast_words(search->ranks, owner, parcel);
    struct circuit best;
    struct error damaged;
    const bool is_right = get_circuit(&words, &search->netlist.ports, &best, &damaged) &&
                          walk_accepts(&search->rules, &best) && offer_plain(search, &best);
    circuit_free(&best);
    if (!is_right && is_own)
        island_free(&search->islands[island - search->own.first], population);
}

static void count_moves(struct linear_search *search, const struct walk_order *orders, size_t count)
{
    uint64_t moves = 0;
    for (size_t i = 0; i < count; i++)
        moves += (uint64_t)orders[i].task.rounds * orders[i].task.round_moves;
    ranks_sum(search->ranks, &moves, 1);
    search->status.moves += moves;
    search->status.epochs++;
}

enum outcome linear_epoch(struct linear_search *search, const struct deadline *deadline,
                          struct error *err)
{
    const size_t population = search->settings.population, count = search->own.count * population;
    struct outing *outings = allocate(search->own.count, sizeof *outings);
    struct walk_order *orders = allocate(count, sizeof *orders);
#pragma omp parallel for schedule(dynamic) num_threads(search->threads)
    for (unsigned own = 0; own < search->own.count; own++)
        plan_outing(search, own, &outings[own], orders + (own * population), deadline);
    const enum outcome outcome = ranks_worst_outcome(
        search->ranks,
        backend_walk(search->backend, &search->rules, orders, count, rank_of(&search->best),
                     deadline, &search->device_seconds, err),
        err);
    if (outcome == OUTCOME_DONE) {
        for (unsigned own = 0; own < search->own.count; own++)
            keep_outing(search, own, &outings[own], orders + (own * population));
        harvest(search, orders);
        count_moves(search, orders, count);
    }
    for (size_t i = 0; i < count; i++) {
        circuit_free(&orders[i].last);
        circuit_free(&orders[i].best);
    }
    for (unsigned own = 0; own < search->own.count; own++)
        circuit_free(&outings[own].start);
    free(orders);
    free(outings);
    return outcome;
}
