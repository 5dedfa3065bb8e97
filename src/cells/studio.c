#include "cells/studio.h"

#include "cells/stored_cells.h"

static bool pass_result(struct words *words, struct network *result, const struct network *outline,
                        const struct technology *technology)
{
    return !result || (pass_network(words, result, outline, technology) && result->outputs);
}

static bool pass_results(struct words *words, const struct visit_order *orders, struct block block,
                         const struct technology *technology)
{
    bool ok = true;
    for (const struct visit_order *order = orders + block.first;
         ok && order < orders + block.first + block.count; order++)
        ok = pass_result(words, order->last, order->network, technology) &&
             pass_result(words, order->best, order->network, technology);
    return ok;
}

static bool share_results(const struct studio *studio, const struct visit_order *orders,
                          uint32_t count, struct error *err)
{
    struct ranks *ranks = studio->ranks;
    bool ok = true;
    for (unsigned sender = 0; sender < ranks_count(ranks); sender++) {
        const struct block block = ranks_block(ranks, sender, count);
        g_autoptr(GArray) parcel = g_array_new(false, false, sizeof(uint32_t));
        if (sender == ranks_self(ranks))
            pass_results(&(struct words){.out = parcel}, orders, block, studio->kit.technology);
        uint32_t length = parcel->len;
        ranks_broadcast(ranks, sender, &length, sizeof length);
        g_array_set_size(parcel, length);
        ranks_broadcast(ranks, sender, parcel->data, length * sizeof(uint32_t));
        if (sender != ranks_self(ranks))
            ok &= pass_results(&(struct words){.in = (uint32_t *)parcel->data, .count = length},
                               orders, block, studio->kit.technology);
    }
    return ranks_agree(ranks, ok || fail(err, "a circuit from another rank arrived damaged"), err);
}

enum outcome make_visits(const struct studio *studio, const struct visit_order *orders,
                         uint32_t count, struct sitting *sitting, struct error *err)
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
    return ranks_count(ranks) == 1 || share_results(studio, orders, count, err) ? OUTCOME_DONE
                                                                                : OUTCOME_FAILED;
}
