/* A linear search as words: the version, the counts, the best circuit, the champion if any, and
 * the islands. */
#include "core/memory.h"
#include "linear/linear_search.h"
#include "linear/linear_state.h"
#include "netlist/words.h"

#include <stdlib.h>

enum { LINEAR_STATE_VERSION = 1 };

static void pass_cycle(struct words *words, struct cycle *cycle)
{
    cycle->age = pass_word(words, cycle->age);
    cycle->epochs = pass_word(words, cycle->epochs);
    cycle->first_cold = pass_word(words, cycle->first_cold);
    cycle->last_cold = pass_word(words, cycle->last_cold);
    cycle->local_odds = pass_word(words, cycle->local_odds);
    cycle->swap_odds = pass_word(words, cycle->swap_odds);
}

static void put_own_islands(struct words *words, const struct linear_search *search)
{
    for (unsigned own = 0; own < search->own.count; own++) {
        struct linear_island island = search->islands[own];
        pass_cycle(words, &island.cycle);
        for (unsigned k = 0;
             island.cycle.age < island.cycle.epochs && k < search->settings.population; k++)
            put_circuit(words, &island.walkers[k]);
    }
}

uint32_t *linear_save(const struct linear_search *search, size_t *count)
{
    struct words words = {.out = g_array_new(false, false, sizeof(uint32_t))};
    struct search_status status = search->status;
    pass_word(&words, LINEAR_STATE_VERSION);
    pass_count(&words, &status.epochs);
    pass_count(&words, &status.moves);
    put_circuit(&words, &search->best);
    if (pass_word(&words, search->champion.found))
        put_circuit(&words, &search->champion.circuit);
    for (unsigned sender = 0; sender < ranks_count(search->ranks); sender++) {
        g_autoptr(GArray) parcel = g_array_new(false, false, sizeof(uint32_t));
        if (sender == ranks_self(search->ranks))
            put_own_islands(&(struct words){.out = parcel}, search);
        broadcast_words(search->ranks, sender, parcel);
        if (ranks_self(search->ranks) == 0)
            g_array_append_vals(words.out, parcel->data, parcel->len);
    }
    *count = words.out->len;
    return (uint32_t *)g_array_free(words.out, false);
}

static bool get_plain(struct words *words, const struct linear_search *search,
                      struct circuit *plain)
{
    struct error damaged;
    return get_circuit(words, &search->netlist.ports, plain, &damaged) &&
           walk_accepts(&search->rules, plain);
}

/* Leaves an island to free, even if it fails. */
static bool get_island(struct words *words, const struct linear_search *search,
                       struct linear_island *island)
{
    const struct cycle *cycle = &island->cycle;
    pass_cycle(words, &island->cycle);
    if (cycle->age >= cycle->epochs)
        return cycle->age == cycle->epochs && !words_ran_out(words);
    island->walkers = allocate(search->settings.population, sizeof *island->walkers);
    bool ok = cycle->first_cold <= cycle->last_cold;
    for (unsigned k = 0; ok && k < search->settings.population; k++)
        ok = get_plain(words, search, &island->walkers[k]);
    return ok;
}

/* Every rank reads all of them, so that all give the same answer. */
static bool get_islands(struct words *words, const struct linear_search *search,
                        struct linear_island *own)
{
    bool ok = true;
    for (unsigned index = 0; ok && index < search->settings.islands; index++) {
        struct linear_island other = {0};
        const unsigned place = index - search->own.first;
        ok = get_island(words, search, place < search->own.count ? &own[place] : &other);
        island_free(&other, search->settings.population);
    }
    return ok;
}

bool linear_restore(struct linear_search *search, const uint32_t *saved, size_t count,
                    struct error *err)
{
    struct words words = {.in = saved, .count = count};
    const uint32_t version = pass_word(&words, 0);
    if (version != LINEAR_STATE_VERSION)
        return refuse(err, "its search has version %u, which this evogate does not know", version);
    struct search_status status = search->status;
    pass_count(&words, &status.epochs);
    pass_count(&words, &status.moves);
    struct circuit best, champion = {0};
    struct linear_island *islands = allocate(search->own.count, sizeof *islands);
    const bool ok =
        get_plain(&words, search, &best) &&
        (!pass_word(&words, 0) || get_circuit(&words, &search->netlist.ports, &champion, err)) &&
        get_islands(&words, search, islands) && words.at == count;
    if (ok) {
        search->status = status;
        if (champion.outputs)
            offer_to_champion(search, &champion);
        offer_plain(search, &best);
    }
    for (unsigned own = 0; own < search->own.count; own++)
        if (ok)
            search->islands[own] = islands[own];
        else
            island_free(&islands[own], search->settings.population);
    free(islands);
    circuit_free(&best);
    circuit_free(&champion);
    return ok || refuse(err, "its search is damaged");
}
