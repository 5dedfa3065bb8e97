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
    return ((gates & 0xffff) - xors) * ws->and_cost + xors * ws->xor_cost;
}

/* For the leader alone. Adds or drops a reference to each operand of `gate`, and in turn to the
 * operands of the gates that come alive or die by it. */
HOT_FN tally walk_references(const struct workspace *ws, uint32_t gate, bool add)
{
    const uint32_t step = add ? 1 : UINT32_MAX, turning = add ? 0 : 1;
    tally changed = 0;
    for (uint32_t pending = 0;;) {
        const uint32_t a = gate_a(gate) / 2, b = gate_b(gate) / 2;
        const uint32_t gate_of_a = ws->gates[a], gate_of_b = ws->gates[b];
        const uint32_t refs_a = ws->refs[a], refs_b = ws->refs[b] + (a == b ? step : 0);
        ws->refs[a] = (uint16_t)(refs_a + step);
        ws->refs[b] = (uint16_t)(refs_b + step);
        const bool a_turns = (refs_a == turning) & (a >= ws->first_gate);
        const bool b_turns = (refs_b == turning) & (b >= ws->first_gate);
        ws->scratch[pending] = gate_of_b;
        pending += a_turns & b_turns;
        if (a_turns | b_turns)
            gate = a_turns ? gate_of_a : gate_of_b;
        else if (pending)
            gate = ws->scratch[--pending];
        else
            return changed;
        changed += gate_tally(gate);
    }
}

HOT_FN bool is_gate_with_refs(const struct workspace *ws, uint32_t slot, uint32_t refs)
{
    return (slot >= ws->first_gate) & (ws->refs[slot] <= refs);
}

/* At least the cost of the gates that would die with `gate`, as far as a move could spend it.
 * Looking two levels down is far quicker than counting them. */
HOT_FN uint32_t most_freed_cost(const struct workspace *ws, uint32_t gate)
{
    const uint32_t a = gate_a(gate) / 2, b = gate_b(gate) / 2;
    const bool a_dies = is_gate_with_refs(ws, a, 1), b_dies = is_gate_with_refs(ws, b, 1);
    const uint32_t below = ws->gates[a_dies ? a : b], other = a_dies ? b : a;
    const uint32_t c = gate_a(below) / 2, d = gate_b(below) / 2;
    const bool goes_on = (a_dies & b_dies) | is_gate_with_refs(ws, c, 1 + (c == other)) |
                         is_gate_with_refs(ws, d, 1 + (d == other));
    if (!a_dies && !b_dies)
        return tally_cost(ws, gate_tally(gate));
    return goes_on ? 3 * greater(ws->and_cost, ws->xor_cost)
                   : tally_cost(ws, gate_tally(gate) + gate_tally(below));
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
 * A live gate that is marked unused has no values yet, so it gets the fan-out mark.
 * The gates before position `from` must be live and outside. */
HOT_FN void sweep_outside_fanout(struct workspace *ws, uint32_t from)
{
    const uint32_t end = ws->num_gates + ws->num_new, bit = ws->fanout_bit;
    uint16_t *const order = ws->order;
    uint8_t *const marks = ws->marks;
    const uint16_t *const refs = ws->refs;
    uint32_t kept = from;
    lanes_sync();
    EACH_CHUNK (i, from, end) {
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
    ws->spent += WORK_COMMIT_CHUNK * chunks_of(end - from);
    lanes_sync();
}

/* Gives the `users` references to the probed gate in `slot` to `literal`, which already has one of
 * them, and moves the fan-out behind the new gates. The gate lives on if they refer to it.
 * No gate before position `from` may have died. */
HOT_FN void replace_gate(struct workspace *ws, uint32_t slot, uint32_t users, uint32_t literal,
                         uint32_t from)
{
    lanes_sync();
    if (is_leader()) {
        ws->refs[literal / 2] += (uint16_t)(users - 1);
        ws->refs[slot] -= (uint16_t)users;
        ws->marks[slot] = MARK_UNUSED;
    }
    sweep_outside_fanout(ws, from);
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
    EACH_LANE (output, ws->num_outputs)
        ws->outputs[output] = (uint16_t)substitute(ws->outputs[output], slot, literal);
    lanes_sync();
}
