#include "search/sweeping.h"

#include "core/memory.h"
#include "search/shuffled.h"
#include "search/stored.h"
#include "search/streams.h"

#include <stdlib.h>

static struct block own_sweepers(const struct instance *instance)
{
    const struct ranks *ranks = instance->batch->ranks;
    return ranks_block(ranks, ranks_self(ranks), instance->sweepers.count);
}

static uint64_t bytes_needed(const struct instance *instance, const struct circuit *nodes)
{
    return sweep_bytes(nodes, shuffled_strips(instance->encoding.specified_rows),
                       instance->sweepers.width);
}

static uint64_t bytes_at_hand(const struct instance *instance)
{
    return MIN(instance->batch->sweep_bytes,
               (uint64_t)instance->settings.tuning.sweep_megabytes << 20);
}

/* What the smallest sweeper needs, if even that does not fit. */
static uint64_t bytes_lacking(const struct instance *instance)
{
    const struct sweepers *sweepers = &instance->sweepers;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < sweepers->count; i++)
        least = MIN(least, bytes_needed(instance, &sweepers->all[i].nodes));
    return sweepers->count && least > bytes_at_hand(instance) ? least : 0;
}

static enum outcome place_table(struct instance *instance, const struct deadline *deadline,
                                struct error *err)
{
    const struct table *table = instance->table;
    if (instance->sweep_table.columns)
        return OUTCOME_DONE;
    g_autofree uint32_t *columns = shuffle_table(table, instance->settings.seed, deadline);
    if (!columns)
        return OUTCOME_STOPPED;
    instance->sweep_table.strips = shuffled_strips(table_specified_rows(table));
    return backend_place_table(instance->batch->backend, &instance->sweep_table, columns,
                               table->ports.num_inputs + table->ports.num_outputs, err)
               ? OUTCOME_DONE
               : OUTCOME_FAILED;
}

static enum outcome sweep_once(struct instance *instance, uint64_t sweep,
                               const struct deadline *deadline, struct error *err)
{
    const struct sweepers *sweepers = &instance->sweepers;
    const struct context context = context_of(instance);
    const struct block own = own_sweepers(instance);
    struct sweep_order orders[MAX_SWEEPERS];
    size_t count = 0;
    for (uint32_t index = own.first; index < own.first + own.count; index++) {
        struct circuit *circuit = instance->swept.circuits + index;
        if (bytes_needed(instance, circuit) > bytes_at_hand(instance))
            continue;
        instance->swept.moves += circuit->num_gates;
        orders[count++] = (struct sweep_order){
            &instance->sweep_table, circuit,
            sweep_rules(sweepers, &context, sweepers->all + index, sweep), sweepers->width,
            substream(stream_for(context.settings->seed, FOR_SWEEP, context.epoch, index),
                      (uint32_t)sweep)};
    }
    return backend_sweep(instance->batch->backend, orders, count, bytes_at_hand(instance), deadline,
                         err);
}

enum outcome sweep_instance(struct instance *instance, const struct deadline *deadline,
                            struct error *err)
{
    const struct sweepers *sweepers = &instance->sweepers;
    const struct context context = context_of(instance);
    const struct block own = own_sweepers(instance);
    struct swept *swept = &instance->swept;
    swept->allowance = sweep_allowance(sweepers, &context);
    instance->status.sweep_bytes_lacking = bytes_lacking(instance);
    if (instance->status.sweep_bytes_lacking)
        swept->allowance.sweeps = 0;
    if (!swept->allowance.sweeps || !own.count)
        return OUTCOME_DONE;
    for (uint32_t i = own.first; i < own.first + own.count; i++)
        swept->circuits[i] = circuit_copy(&sweepers->all[i].nodes);
    enum outcome outcome = place_table(instance, deadline, err);
    for (uint32_t i = 0; outcome == OUTCOME_DONE && i < swept->allowance.sweeps; i++)
        outcome = sweep_once(instance, sweepers->sweeps + i, deadline, err);
    return outcome;
}

void drop_sweeps(struct instance *instance)
{
    if (!instance->swept.allowance.sweeps)
        return;
    for (uint32_t i = 0; i < MAX_SWEEPERS; i++)
        circuit_free(instance->swept.circuits + i);
    instance->swept = (struct swept){0};
}

static bool share_circuit(struct instance *instance, uint32_t index, struct error *err)
{
    struct ranks *ranks = instance->batch->ranks;
    struct circuit *circuit = instance->swept.circuits + index;
    const unsigned owner = ranks_owner(ranks, index, instance->sweepers.count);
    const bool is_own = owner == ranks_self(ranks);
    g_autoptr(GByteArray) bytes = is_own ? store_nodes(circuit) : g_byte_array_new();
    guint size = bytes->len;
    ranks_broadcast(ranks, owner, &size, sizeof size);
    g_byte_array_set_size(bytes, size);
    ranks_broadcast(ranks, owner, bytes->data, size);
    return is_own || load_nodes(circuit, &instance->table->ports, bytes->data, size) ||
           fail(err, "a swept circuit arrived damaged");
}

static bool share_sweeps(struct instance *instance, struct error *err)
{
    struct ranks *ranks = instance->batch->ranks;
    bool ok = true;
    for (uint32_t i = 0; ranks_count(ranks) > 1 && i < instance->sweepers.count; i++)
        ok &= share_circuit(instance, i, err);
    ranks_sum(ranks, &instance->swept.moves, 1);
    return ranks_agree(ranks, ok, err);
}

static void offer_cheapest(struct instance *instance)
{
    struct sweepers *sweepers = &instance->sweepers;
    const struct context context = context_of(instance);
    uint64_t least = UINT64_MAX;
    uint32_t best = 0;
    for (uint32_t i = 0; i < sweepers->count; i++) {
        const uint64_t cost = sweeper_cost(&context, &sweepers->all[i].nodes);
        best = cost < least ? i : best;
        least = MIN(least, cost);
    }
    struct circuit built =
        build_from_mappings(&instance->pricing, &sweepers->all[best].nodes, NULL);
    struct pedigree pedigree = sweepers->all[best].pedigree;
    pedigree.island = best * sweepers->width;
    const uint32_t before = instance->champions.prices[0];
    crown(&instance->champions, &built, &pedigree, 1);
    sweepers->gain += before - instance->champions.prices[0];
    circuit_free(&built);
}

bool take_in_sweeps(struct instance *instance, struct error *err)
{
    struct sweepers *sweepers = &instance->sweepers;
    struct swept *swept = &instance->swept;
    sweepers->credit = swept->allowance.credit;
    if (!swept->allowance.sweeps)
        return true;
    if (!share_sweeps(instance, err))
        return false;
    for (uint32_t i = 0; i < sweepers->count; i++) {
        circuit_free(&sweepers->all[i].nodes);
        sweepers->all[i].nodes = swept->circuits[i];
        swept->circuits[i] = (struct circuit){0};
    }
    sweepers->sweeps += swept->allowance.sweeps;
    instance->status.moves += swept->moves;
    instance->status.leader_moves += swept->moves;
    offer_cheapest(instance);
    return true;
}
