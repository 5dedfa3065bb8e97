#include "cells/studio.h"

#include "cells/stored_cells.h"
#include "core/memory.h"

static bool pass_result(struct words *words, struct network *result, const struct network *outline,
                        const struct technology *technology)
{
    return !result || (pass_network(words, result, outline, technology) && result->outputs);
}

static bool pass_results(struct words *words, uint32_t index, void *orders,
                         const struct technology *technology)
{
    const struct visit_order *order = (const struct visit_order *)orders + index;
    return pass_result(words, order->last, order->network, technology) &&
           pass_result(words, order->best, order->network, technology);
}

bool share_items(const struct studio *studio, item_passer *pass, void *items, uint32_t count,
                 struct error *err)
{
    struct ranks *ranks = studio->ranks;
    bool ok = true;
    for (unsigned sender = 0; ranks_count(ranks) > 1 && sender < ranks_count(ranks); sender++) {
        const struct block block = ranks_block(ranks, sender, count);
        const bool sends = sender == ranks_self(ranks);
        g_autoptr(GArray) parcel = g_array_new(false, false, sizeof(uint32_t));
        for (uint32_t i = 0; sends && i < block.count; i++)
            pass(&(struct words){.out = parcel}, block.first + i, items, studio->kit.technology);
        uint32_t length = parcel->len;
        ranks_broadcast(ranks, sender, &length, sizeof length);
        g_array_set_size(parcel, length);
        ranks_broadcast(ranks, sender, parcel->data, length * sizeof(uint32_t));
        struct words received = {.in = (uint32_t *)parcel->data, .count = length};
        for (uint32_t i = 0; ok && !sends && i < block.count; i++)
            ok = pass(&received, block.first + i, items, studio->kit.technology);
    }
    return ranks_agree(ranks, ok || fail(err, "a circuit from another rank arrived damaged"), err);
}

uint32_t *all_outputs_due(const struct network *network, uint32_t max_delay)
{
    if (!max_delay)
        return NULL;
    uint32_t *times = allocate(network_first_cell(network) + network->num_outputs, sizeof *times);
    for (uint32_t output = 0; output < network->num_outputs; output++)
        times[network_first_cell(network) + output] = max_delay;
    return times;
}

enum outcome make_visits(const struct studio *studio, struct visit_order *orders, uint32_t count,
                         struct sitting *sitting, struct error *err)
{
    struct ranks *ranks = studio->ranks;
    const struct block own = ranks_block(ranks, ranks_self(ranks), count);
    const enum outcome outcome = ranks_worst_outcome(
        ranks,
        backend_visit(studio->backend, &studio->kit, orders + own.first, own.count,
                      sitting->deadline, &sitting->device_seconds, err),
        err);
    if (outcome != OUTCOME_DONE)
        return outcome;
    for (uint32_t i = 0; i < count; i++)
        sitting->moves += orders[i].moves;
    return share_items(studio, pass_results, orders, count, err) ? OUTCOME_DONE : OUTCOME_FAILED;
}
