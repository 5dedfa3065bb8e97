/* Changing the circuit: new gates, reference counts, and putting a literal in a gate's place. */
#pragma once
#include "kernels/operators/workspace.h"

/* Gates that come alive or die: all of them in the low half, and the XORs among them in the high.
 */
typedef uint32_t tally;

HOT_FN tally gate_tally(uint32_t gate)
{
    return gate_is_xor(gate) ? 0x10001 : 1;
}

HOT_FN uint32_t tally_cost(const struct workspace *ws, tally gates)
{
    const uint32_t xors = gates >> 16;
    return ((gates & 0xffff) - xors) * ws->job->and_cost + xors * ws->job->xor_cost;
}

/* For the leader alone. Adds or drops a reference to each operand of `gate`, and in turn to the
 * operands of the gates that come alive or die by it. */
HOT_FN tally walk_references(const struct workspace *ws, uint32_t gate, bool add)
{
    tally changed = 0;
    uint32_t pending = 0;
    for (;;) {
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t slot = (side ? gate_b(gate) : gate_a(gate)) / 2;
            if (slot < ws->first_gate)
                continue;
            const uint32_t before = ws->refs[slot];
            ws->refs[slot] = (uint16_t)(add ? before + 1 : before - 1);
            if (before == (add ? 0u : 1u))
                ws->scratch[pending++] = ws->gates[slot];
        }
        if (!pending)
            return changed;
        gate = ws->scratch[--pending];
        changed += gate_tally(gate);
    }
}

/* A lone literal may stand for `gate`: its other operand is then the constant. */
HOT_FN tally change_references(const struct workspace *ws, uint32_t gate, bool add)
{
    lanes_sync();
    const tally changed = is_leader() ? walk_references(ws, gate, add) : 0;
    lanes_sync();
    return lanes_pick(changed, 0);
}

/* Builds a gate that nothing refers to yet, and returns its literal. Needs a free slot. */
HOT_FN uint32_t build_gate(struct workspace *ws, uint32_t gate)
{
    const uint32_t slot = ws->free_slots[--ws->num_free];
    if (is_leader()) {
        ws->gates[slot] = gate;
        ws->genes[slot] = 0;
        ws->order[ws->num_gates + ws->num_new] = (uint16_t)slot;
    }
    ws->num_new++;
    return 2 * slot;
}

HOT_FN void discard_new_gates(struct workspace *ws)
{
    ws->num_free += ws->num_new;
    ws->num_new = 0;
}

HOT_FN uint32_t substitute(uint32_t operand, uint32_t slot, uint32_t literal)
{
    return operand / 2 == slot ? literal ^ (operand & 1) : operand;
}

HOT_FN uint32_t substitute_in_gate(uint32_t gate, uint32_t slot, uint32_t literal)
{
    return make_gate(substitute(gate_a(gate), slot, literal),
                     substitute(gate_b(gate), slot, literal), gate_is_xor(gate));
}

/* Leaves in `order` the live gates outside the fan-out, new ones last, and frees the dead.
 * A live gate that is marked unused has no values yet, so it gets the fan-out mark. */
HOT_FN void sweep_outside_fanout(struct workspace *ws)
{
    const uint32_t end = ws->num_gates + ws->num_new, bit = ws->fanout_bit;
    uint16_t *const order = ws->order;
    uint8_t *const marks = ws->marks;
    const uint16_t *const refs = ws->refs;
    uint32_t kept = 0;
    lanes_sync();
    EACH_CHUNK (i, 0, end) {
        const uint32_t slot = i < end ? order[i] : 0, mark = marks[slot];
        const bool outside = (i < end) & !(mark & bit), live = refs[slot] != 0;
        lanes_sync();
        kept = append16(order, kept, outside & live, slot);
        if (lanes_any((mark == MARK_UNUSED) | (outside & !live))) {
            if (outside && (mark == MARK_UNUSED || !live))
                marks[slot] = (uint8_t)(live ? bit : (uint32_t)MARK_UNUSED);
            ws->num_free = append16(ws->free_slots, ws->num_free, outside & !live, slot);
        }
    }
    ws->stale_from = kept - lesser(kept, ws->num_new);
    ws->num_gates = kept;
    ws->num_new = 0;
    ws->spent += WORK_COMMIT_CHUNK * chunks_of(end);
    lanes_sync();
}

/* Gives the `users` references to the probed gate in `slot` to `literal`, which already has one of
 * them, and moves the fan-out behind the new gates. The gate lives on if they refer to it. */
HOT_FN void replace_gate(struct workspace *ws, uint32_t slot, uint32_t users, uint32_t literal)
{
    lanes_sync();
    if (is_leader()) {
        ws->refs[literal / 2] += (uint16_t)(users - 1);
        ws->refs[slot] -= (uint16_t)users;
        ws->marks[slot] = MARK_UNUSED;
    }
    sweep_outside_fanout(ws);
    uint32_t count = ws->num_gates;
    EACH_CHUNK (i, 0, ws->num_fanout) {
        const uint32_t reader = i < ws->num_fanout ? ws->fanout[i] : 0, gate = ws->gates[reader];
        const bool moves = (ws->marks[reader] == ws->fanout_bit) & (reader != slot);
        const bool reads = moves & ((gate_a(gate) / 2 == slot) | (gate_b(gate) / 2 == slot));
        if (lanes_any(reads)) {
            const uint32_t changed = reads ? substitute_in_gate(gate, slot, literal) : gate;
            if (reads)
                ws->gates[reader] = changed;
            ws->num_xors -= lanes_count(gate_is_xor(gate) && !gate_is_xor(changed));
        }
        count = append16(ws->order, count, moves, reader);
    }
    ws->num_gates = count;
    EACH_LANE (output, ws->problem->outputs)
        ws->outputs[output] = (uint16_t)substitute(ws->outputs[output], slot, literal);
    lanes_sync();
}
