/* A circuit of XORs while it is annealed.
 *
 * A node's *signature* is its value on 64 random rows. Equal signatures are taken for equal
 * functions; the host proves what it keeps. A node's *time* is later than its operands', so a gate
 * may read any node that is early enough for the gate's own readers, with no search for loops.
 * Under a bound on depth, the times are the levels that it allows. */
#pragma once
#include "kernels/linear/layout.h"
#include "kernels/operators/lanes.h"

enum { NEVER = LATEST_TIME + 1 }; /* the time of a spare slot */

/* Only the leading lane writes a single entry. All lanes have the same counts. */
struct xor_circuit {
    uint64_t *signatures;
    uint32_t *list; /* the gates in order, during a rebuild */
    uint16_t *a, *b, *times, *readers;
    uint16_t *moved;   /* where each node went, during a rebuild */
    uint16_t *spares;  /* slots whose gates have died */
    uint16_t *outputs; /* a node for each */
    /* By the low bits of a signature, the last node that had them. Losing one costs little, because
     * a pair is found from either end. */
    uint16_t *table;
    uint32_t table_mask;
    uint32_t first_gate, num_slots, num_spares, num_outputs;
    uint32_t latest; /* of the times */
};

LANE_FN struct xor_circuit place_circuit(uint64_t *arena, const struct walk_rules *rules,
                                         uint32_t most_load)
{
    const struct walk_layout layout = walk_layout(rules, most_load);
    const size_t slots = layout.slots;
    struct xor_circuit circuit;
    circuit.signatures = arena;
    circuit.list = (uint32_t *)(arena + slots);
    circuit.a = (uint16_t *)(circuit.list + slots);
    circuit.b = circuit.a + slots;
    circuit.times = circuit.b + slots;
    circuit.readers = circuit.times + slots;
    circuit.moved = circuit.readers + slots;
    circuit.spares = circuit.moved + slots;
    circuit.outputs = circuit.spares + slots;
    circuit.table = circuit.outputs + slots;
    circuit.table_mask = layout.table_entries - 1;
    circuit.first_gate = circuit.num_slots = 1 + rules->inputs;
    circuit.num_spares = 0;
    circuit.num_outputs = rules->outputs;
    circuit.latest = rules->max_depth ? rules->max_depth : (uint32_t)LATEST_TIME;
    return circuit;
}

HOT_FN uint16_t *table_entry(const struct xor_circuit *circuit, uint64_t signature)
{
    return circuit->table + ((uint32_t)signature & circuit->table_mask);
}

HOT_FN uint32_t later_time(const struct xor_circuit *circuit, uint32_t a, uint32_t b)
{
    return greater(circuit->times[a], circuit->times[b]);
}

/* Ends a stretch in which the leading lane has worked alone. */
HOT_FN void follow_leader(struct xor_circuit *circuit)
{
    lanes_sync();
    const uint32_t counts = lanes_agree(circuit->num_slots << 16 | circuit->num_spares);
    circuit->num_slots = counts >> 16;
    circuit->num_spares = counts & UINT16_MAX;
}

HOT_FN void vacate_slot(const struct xor_circuit *circuit, uint32_t slot)
{
    circuit->a[slot] = circuit->b[slot] = 0;
    circuit->times[slot] = NEVER;
}
