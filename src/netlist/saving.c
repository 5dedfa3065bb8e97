/* A wide search as words: the version, the progress, the netlist, and the champion if any. */
#include "core/memory.h"
#include "netlist/wide.h"
#include "netlist/wide_state.h"
#include "netlist/words.h"

enum { WIDE_STATE_VERSION = 1 };

static void pass_progress(struct words *words, struct wide_progress *progress)
{
    _Static_assert(NUM_WIDE_TOOLS == 4 && NUM_TURNS == 6, "the saved form has these");
    pass_count(words, &progress->status.epochs);
    pass_count(words, &progress->status.moves);
    pass_count(words, &progress->effort.windows);
    for (unsigned tool = 0; tool < NUM_WIDE_TOOLS; tool++) {
        pass_count(words, &progress->effort.tools[tool].epochs);
        pass_count(words, (uint64_t *)&progress->effort.tools[tool].gates_saved);
    }
    pass_count(words, &progress->rota.work);
    for (unsigned turn = 0; turn < NUM_TURNS; turn++) {
        struct account *account = progress->rota.accounts + turn;
        pass_count(words, &account->gain);
        pass_count(words, &account->work);
        pass_count(words, &account->last_work);
        pass_count(words, &account->last_end);
    }
    progress->node_depth = pass_word(words, progress->node_depth);
    progress->merged_up_to = pass_word(words, progress->merged_up_to);
}

uint32_t *wide_save(const struct wide_search *search, size_t *count)
{
    struct words words = {.out = g_array_new(false, false, sizeof(uint32_t))};
    struct wide_progress progress = search->progress;
    pass_word(&words, WIDE_STATE_VERSION);
    pass_progress(&words, &progress);
    put_circuit(&words, &search->netlist);
    if (pass_word(&words, search->champion.found))
        put_circuit(&words, &search->champion.circuit);
    *count = words.at;
    return (uint32_t *)g_array_free(words.out, false);
}

/* The tools rely on a netlist that lowering leaves as it is. */
static bool is_lowered(const struct wide_search *search, const struct circuit *netlist)
{
    struct circuit lowered = circuit_lower(netlist, search->goal_pricing.has_xor);
    const bool same = circuit_same_gates(&lowered, netlist);
    circuit_free(&lowered);
    return same;
}

bool wide_restore(struct wide_search *search, const uint32_t *saved, size_t count,
                  struct error *err)
{
    struct words words = {.in = saved, .count = count};
    const uint32_t version = pass_word(&words, 0);
    if (version != WIDE_STATE_VERSION)
        return refuse(err, "its search has version %u, which this evogate does not know", version);
    struct wide_progress progress = search->progress;
    struct circuit netlist, champion = {0};
    pass_progress(&words, &progress);
    const bool ok =
        get_circuit(&words, &search->ports, &netlist, err) &&
        (!pass_word(&words, 0) || get_circuit(&words, &search->ports, &champion, err)) &&
        words.at == count && is_lowered(search, &netlist);
    if (!ok) {
        circuit_free(&netlist);
        circuit_free(&champion);
        return refuse(err, "its search is damaged");
    }
    search->progress = progress;
    circuit_free(&search->netlist);
    search->netlist = netlist;
    if (champion.outputs) {
        forget_champion(search);
        offer_champion(search, champion);
    }
    return true;
}
