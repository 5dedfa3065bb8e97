#include "kernels/sweeps.h"

#include "core/memory.h"
#include "kernels/engine.h"
#include "kernels/sweep/layers.h"

#include <stdlib.h>

bool backend_place_table(struct backend *backend, struct sweep_table *table,
                         const uint32_t *columns, size_t count, struct error *err)
{
    const size_t bytes = count * table->strips * STRIP_WORDS * sizeof *columns;
    table->columns = backend->engine->allocate(bytes, err);
    return table->columns && engine_copy(backend->engine, table->columns, columns, bytes, err);
}

void backend_remove_table(struct backend *backend, struct sweep_table *table)
{
    backend->engine->release(table->columns);
    table->columns = NULL;
}

/* Where the arrays that only the device sees are, in words. */
struct arena {
    uint32_t column_step, row_step;
    size_t values, care, rows, demands, next_dead, end;
};

static uint32_t nodes_of(const struct circuit *circuit)
{
    return circuit_first_gate(circuit) + circuit->num_gates;
}

static struct arena arena_for(const struct circuit *circuit, uint32_t strips, uint32_t width)
{
    const size_t nodes = round_up(nodes_of(circuit), 32);
    /* An odd number of strips spreads the columns over the sets of a cache. */
    struct arena at = {.column_step = (strips | 1) * STRIP_WORDS,
                       .row_step = strips_for(nodes_of(circuit)) * STRIP_WORDS};
    at.care = nodes * at.column_step;
    at.rows = 2 * at.care;
    at.demands = at.rows + (size_t)strips * STRIP_BITS * at.row_step;
    at.next_dead = at.demands + (size_t)width * (MAX_LINKS + 1) * at.column_step;
    at.end = at.next_dead + nodes;
    return at;
}

uint64_t sweep_bytes(const struct circuit *circuit, uint32_t strips, uint32_t width)
{
    return arena_for(circuit, strips, width).end * sizeof(uint32_t);
}

static uint64_t order_bytes(const struct sweep_order *order)
{
    return sweep_bytes(order->circuit, order->table->strips, order->width);
}

/* Where a sweep's parts begin, in the blocks that a round of sweeps shares. */
struct offsets {
    size_t briefing, arena, chains;
};

static struct sweep describe_sweep(const struct backend *backend, const struct sweep_order *order,
                                   struct offsets offsets)
{
    const struct circuit *circuit = order->circuit;
    const struct briefing briefed = briefing_for(circuit);
    const struct arena at = arena_for(circuit, order->table->strips, order->width);
    uint32_t *briefing = (uint32_t *)backend->requests.bytes + offsets.briefing;
    uint32_t *arena = (uint32_t *)backend->sweep_arenas.bytes + offsets.arena;
    return (struct sweep){.rules = order->rules,
                          .stream = substream(order->stream, 0),
                          .inputs = circuit->ports.num_inputs,
                          .outputs = circuit->ports.num_outputs,
                          .nodes = nodes_of(circuit),
                          .width = order->width,
                          .strips = order->table->strips,
                          .column_step = at.column_step,
                          .row_step = at.row_step,
                          .table = order->table->columns,
                          .gates = (const struct sweep_node *)(briefing + briefed.gates),
                          .output_literals = briefing + briefed.output_literals,
                          .layer_starts = briefing + briefed.layer_starts,
                          .readers = briefing + briefed.readers,
                          .alive = briefing + briefed.alive,
                          .due = briefing + briefed.due,
                          .next_dead = arena + at.next_dead,
                          .values = arena + at.values,
                          .rows = arena + at.rows,
                          .care = arena + at.care,
                          .demands = arena + at.demands,
                          .chains = (struct chain *)backend->answers.bytes + offsets.chains};
}

/* The sweeps come first in the block of briefings. The last entry has the blocks' sizes. */
static struct offsets *list_offsets(const struct sweep_order *orders, size_t count)
{
    struct offsets *offsets = allocate(count + 1, sizeof *offsets);
    offsets[0].briefing =
        round_up((uint32_t)(count * sizeof(struct sweep) / sizeof(uint32_t)), STRIP_WORDS);
    for (size_t i = 0; i < count; i++)
        offsets[i + 1] = (struct offsets){offsets[i].briefing + briefing_for(orders[i].circuit).end,
                                          offsets[i].arena + order_bytes(orders + i) / 4,
                                          offsets[i].chains + nodes_of(orders[i].circuit)};
    return offsets;
}

/* Arenas may take much of the memory, so they get less room to grow than a buffer's usual. */
static bool reserve_arenas(struct backend *backend, size_t bytes, struct error *err)
{
    struct buffer *arenas = &backend->sweep_arenas;
    if (arenas->bytes && bytes <= arenas->size)
        return true;
    backend->engine->release(arenas->bytes);
    arenas->size = bytes + bytes / 8;
    arenas->bytes = backend->engine->allocate(arenas->size, err);
    return arenas->bytes != NULL;
}

static bool sweep_together(struct backend *backend, const struct sweep_order *orders, size_t count,
                           const struct deadline *deadline, struct error *err)
{
    const struct engine *engine = backend->engine;
    struct offsets *offsets = list_offsets(orders, count);
    const size_t briefing_bytes = offsets[count].briefing * sizeof(uint32_t);
    const size_t chain_bytes = offsets[count].chains * sizeof(struct chain);
    uint32_t *briefings = reallocate(NULL, briefing_bytes, 1);
    struct chain *chains = reallocate(NULL, chain_bytes, 1);
    struct sweep *sweeps = (struct sweep *)briefings;
    bool ok = buffer_reserve(engine, &backend->requests, briefing_bytes, err) &&
              buffer_reserve(engine, &backend->answers, chain_bytes, err) &&
              reserve_arenas(backend, offsets[count].arena * sizeof(uint32_t), err);
#pragma omp parallel for num_threads(lesser((uint32_t)count, backend->host_threads))
    for (size_t i = 0; i < (ok ? count : 0); i++) {
        sweeps[i] = describe_sweep(backend, orders + i, offsets[i]);
        sweeps[i].layers =
            sort_into_layers(orders[i].circuit, orders[i].width, orders[i].rules.max_depth,
                             substream(orders[i].stream, 1), briefings + offsets[i].briefing);
    }
    ok = ok && engine_copy(engine, backend->requests.bytes, briefings, briefing_bytes, err) &&
         engine->sweep(backend, sweeps, count, deadline, err) &&
         engine_copy(engine, chains, backend->answers.bytes, chain_bytes, err);
    const bool finished = ok && !deadline_passed(deadline);
#pragma omp parallel for num_threads(lesser((uint32_t)count, backend->host_threads))
    for (size_t i = 0; i < (finished ? count : 0); i++)
        build_from_chains(orders[i].circuit, briefings + offsets[i].briefing,
                          chains + offsets[i].chains);
    free(chains);
    free(briefings);
    free(offsets);
    return ok;
}

enum outcome backend_sweep(struct backend *backend, const struct sweep_order *orders, size_t count,
                           uint64_t most_bytes, const struct deadline *deadline, struct error *err)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint64_t bytes = order_bytes(orders + end++);
        while (end < count &&
               end - first < backend->engine->sweeps_at_once(backend, orders[first].width) &&
               bytes + order_bytes(orders + end) <= most_bytes)
            bytes += order_bytes(orders + end++);
        if (!sweep_together(backend, orders + first, end - first, deadline, err))
            return OUTCOME_FAILED;
        if (deadline_passed(deadline))
            return OUTCOME_STOPPED;
    }
    return OUTCOME_DONE;
}
