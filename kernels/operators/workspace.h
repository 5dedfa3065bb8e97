/* A circuit while it is being changed. A node keeps its slot, and `order` lists the live gates
 * topologically. Slot 0 is the constant and the inputs follow. */
#pragma once
#include "kernels/arena.h"
#include "kernels/operators/lanes.h"

/* Marks. The two fan-out bits take turns: the current one marks the fan-out of the gate that was
 * probed last, whose values are those of the flipped circuit until the next probe recomputes them.
 */
enum { MARK_FANOUT_EITHER = 3, MARK_UNUSED = 4 };

enum { NO_LITERAL = 0x10000, NO_SLOT = MAX_SLOTS };

/* What the steps cost, in the units of task.work. */
enum {
    WORK_MOVE = 60,
    WORK_TRACE_CHUNK = 10,
    WORK_SCAN_CHUNK = 8,
    WORK_LIST_CHUNK = 6,
    WORK_PAIR = 20,
    WORK_HASH_CHUNK = 12,
    WORK_COMMIT_CHUNK = 6,
    WORK_MEASURE_CHUNK = 70
};

struct workspace {
    const struct problem *problem;
    const struct job *job;
    bool numeric, mapped_cost; /* copies, which the plain kernel has as constants */
    bool on_tensor_cores;
    stop_signal stop;
    /* Copies of what every move reads, which a GPU then keeps in registers. */
    uint32_t num_outputs, and_price, xor_price, and_cost, xor_cost, temperature;
    uint64_t mix;
    bool use_xor;

    struct stream stream;
    uint32_t work, spent;

    uint32_t first_gate, slots, words, stride, hash_size;
    uint32_t num_gates, num_xors, num_free;
    uint32_t num_new;    /* gates built for a change that is not yet made; they follow in `order` */
    uint32_t num_fanout; /* entries of `fanout` */
    uint32_t fanout_bit;
    uint32_t stale_from;  /* no gate before this position has a fan-out mark */
    uint32_t cost, price; /* with mapped cost */

    uint32_t *values; /* [slot][stride] */
    uint32_t *bounds; /* [2 * output + high][words] */
    uint32_t *sets;   /* four columns of rows */
    uint32_t *gates, *scratch, *staging;
    uint32_t *hash, *signals; /* the same memory: for finding XORs, and while measuring */
    uint16_t *refs, *order, *free_slots, *outputs, *lists;
    uint16_t *fanout; /* the gates that the last probe simulated */
    uint8_t *marks, *genes;
};

/* `metadata` has the arena up to its bounds, and `columns` the rest. */
LANE_FN void workspace_place(struct workspace *ws, const struct task *task, uint32_t *metadata,
                             uint32_t *columns)
{
    const struct arena_layout at = arena_layout(ws->problem, ws->job, task, COLUMN_PADDING);
    ws->first_gate = ws->problem->inputs + 1;
    ws->num_outputs = ws->problem->outputs;
    ws->and_price = ws->problem->and_price;
    ws->xor_price = ws->problem->xor_price;
    ws->and_cost = ws->job->and_cost;
    ws->xor_cost = ws->job->xor_cost;
    ws->temperature = ws->job->temperature;
    ws->mix = ws->job->mix;
    ws->use_xor = ws->job->use_xor;
    ws->work = task->work;
    ws->slots = task->slots;
    ws->words = task->words;
    ws->stride = at.stride;
    ws->hash_size = at.hash_size;
    ws->staging = metadata + at.staging;
    ws->sets = metadata + at.sets;
    ws->lists = (uint16_t *)(metadata + at.lists);
    ws->outputs = (uint16_t *)(metadata + at.outputs);
    ws->gates = metadata + at.gates;
    ws->scratch = metadata + at.scratch;
    ws->hash = ws->signals = metadata + at.hash;
    ws->refs = (uint16_t *)(metadata + at.refs);
    ws->order = (uint16_t *)(metadata + at.order);
    ws->fanout = (uint16_t *)(metadata + at.fanout);
    ws->free_slots = (uint16_t *)(metadata + at.free_slots);
    ws->marks = (uint8_t *)(metadata + at.marks);
    ws->genes = (uint8_t *)(metadata + at.genes);
    ws->bounds = columns;
    ws->values = columns + (at.values - at.bounds);
}

HOT_FN uint32_t *node_column(const struct workspace *ws, uint32_t slot)
{
    const uint32_t offset = slot * ws->stride;
    return ws->values + offset;
}

HOT_FN word literal_word(const struct workspace *ws, uint32_t literal, uint32_t w)
{
    return WORD(node_column(ws, literal / 2) + w) ^ spread(literal);
}

HOT_FN group literal_group(const struct workspace *ws, uint32_t literal, uint32_t w)
{
    return group_at(node_column(ws, literal / 2) + w) ^ spread(literal);
}

HOT_FN uint32_t literal_bit(const struct workspace *ws, uint32_t literal, uint32_t row)
{
    return column_bit(node_column(ws, literal / 2), row) ^ (literal & 1);
}

HOT_FN uint32_t *low_column(const struct workspace *ws, uint32_t output)
{
    const uint32_t offset = 2 * output * ws->words;
    return ws->bounds + offset;
}

HOT_FN uint32_t *high_column(const struct workspace *ws, uint32_t output)
{
    return low_column(ws, output) + ws->words;
}

HOT_FN bool counts_inverters(const struct workspace *ws)
{
    return ws->mapped_cost && !in_device_memory(ws->problem->library)->free_inverters;
}

HOT_FN uint32_t chunks_of(uint32_t items)
{
    return items / 32 + 1;
}

HOT_FN uint32_t circuit_cost(const struct workspace *ws)
{
    return ws->mapped_cost
               ? ws->cost
               : (ws->num_gates - ws->num_xors) * ws->and_cost + ws->num_xors * ws->xor_cost;
}

HOT_FN uint32_t circuit_price(const struct workspace *ws)
{
    return ws->mapped_cost
               ? ws->price
               : (ws->num_gates - ws->num_xors) * ws->and_price + ws->num_xors * ws->xor_price;
}
