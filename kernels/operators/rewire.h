/* Moves that build nothing and only change what is connected to what. */
#pragma once
#include "kernels/operators/measure.h"
#include "kernels/operators/resubstitute.h"

/* Drives one bit of a number from another node that keeps it in range. No other move reaches an
 * output that is a constant or an input. */
LANE_FN bool mutate_output(struct workspace *ws, uint32_t slack)
{
    const uint32_t output = draw_below(&ws->stream, ws->num_outputs), old = ws->outputs[output];
    probe(ws, ws->num_gates);
    SOLO_STORE(ws->outputs[output], (uint16_t)(old ^ 1));
    struct target care = {ws->sets, ws->lists, {0, 0}, 0, 1};
    uint32_t literal = find_care_rows(ws, &care, old ^ 1, 0);
    if (literal == NO_LITERAL) /* the old one is among the equal literals */
        literal = scan(ws, &care, true);
    SOLO_STORE(ws->outputs[output], (uint16_t)literal);
    change_references(ws, literal, true);
    const tally freed = change_references(ws, old, false);
    if (ws->mapped_cost && !accept_measurement(ws, measure(ws, NO_SLOT, 0), slack)) {
        change_references(ws, old, true);
        change_references(ws, literal, false);
        SOLO_STORE(ws->outputs[output], (uint16_t)old);
        return false;
    }
    ws->num_xors -= freed >> 16;
    sweep_outside_fanout(ws, 0);
    return literal != old;
}

/* A gate some steps down a gate's cone, or NO_SLOT. */
LANE_FN uint32_t draw_gate_in_cone(struct workspace *ws, uint32_t gate)
{
    uint32_t found = NO_SLOT;
    for (uint32_t bits = draw(&ws->stream);; bits >>= 3) {
        const uint32_t slot = (bits & 1 ? gate_a(gate) : gate_b(gate)) / 2;
        if (slot < ws->first_gate)
            return found;
        if (!(bits & 6))
            return slot;
        found = slot;
        gate = ws->gates[slot];
    }
}

HOT_FN uint32_t swapped(uint32_t literal, uint32_t a, uint32_t b)
{
    return literal / 2 == a / 2 || literal / 2 == b / 2 ? literal ^ a ^ b : literal;
}

/* Whatever read one of the two literals now reads the other. Doing it again undoes it. */
LANE_FN void swap_readers(const struct workspace *ws, uint32_t a, uint32_t b)
{
    lanes_sync();
    EACH_LANE (i, ws->num_fanout) {
        const uint32_t gate = ws->gates[ws->fanout[i]];
        ws->gates[ws->fanout[i]] =
            make_gate(swapped(gate_a(gate), a, b), swapped(gate_b(gate), a, b), gate_is_xor(gate));
    }
    EACH_LANE (output, ws->num_outputs)
        ws->outputs[output] = (uint16_t)swapped(ws->outputs[output], a, b);
    if (is_leader()) {
        const uint16_t refs = ws->refs[a / 2];
        ws->refs[a / 2] = ws->refs[b / 2];
        ws->refs[b / 2] = refs;
    }
    lanes_sync();
}

HOT_FN bool reads_fanout(const struct workspace *ws, uint32_t slot)
{
    return ws->marks[gate_a(ws->gates[slot]) / 2] | ws->marks[gate_b(ws->gates[slot]) / 2];
}

/* Lets two gates trade readers, as two bits of the same weight can in a tree of adders. That
 * reshapes the tree, which no change of a single gate does. */
LANE_FN bool mutate_by_swap(struct workspace *ws, uint32_t gate)
{
    const uint32_t a = 2 * draw_gate_in_cone(ws, gate);
    const uint32_t b = 2 * draw_gate_in_cone(ws, gate) + (draw(&ws->stream) & 1);
    if (a / 2 == b / 2 || greater(a, b) / 2 == NO_SLOT)
        return false;
    probe(ws, ws->num_gates);
    trace_fanout(ws, 0, a / 2, b / 2);
    if (reads_fanout(ws, a / 2) || reads_fanout(ws, b / 2))
        return false;
    swap_readers(ws, a, b);
    simulate(ws, ws->fanout, ws->num_fanout, ws->words, NO_SLOT);
    const uint32_t outputs = list_outputs(ws, false);
    bool wrong = false;
    EACH_WORD (w, ws->words)
        wrong |= word_any(wrong_rows(ws, outputs, w));
    if (lanes_any(wrong)) {
        swap_readers(ws, a, b);
        return false;
    }
    SOLO_STORE(ws->marks[a / 2], 0);
    SOLO_STORE(ws->marks[b / 2], 0);
    sweep_outside_fanout(ws, 0);
    EACH_CHUNK (i, 0, ws->num_fanout) {
        const uint32_t reader = i < ws->num_fanout ? ws->fanout[i] : 0;
        ws->num_gates = append16(ws->order, ws->num_gates, ws->marks[reader], reader);
    }
    lanes_sync();
    return true;
}
