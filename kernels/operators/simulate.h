/* Simulation on the sample, and the rows on which the circuit is wrong. */
#pragma once
#include "kernels/operators/workspace.h"

HOT_FN uint32_t simulation_work(uint32_t gates, uint32_t words)
{
    return gates * (3 + words / 32) / 2;
}

HOT_FN void simulate(struct workspace *ws, const uint16_t *list, uint32_t count, uint32_t words,
                     uint32_t flipped)
{
    simulate_gates(ws->values, ws->stride, words, ws->gates, list, count, flipped, ws->staging);
    ws->spent += simulation_work(count, words);
}

/* Marks the fan-out of two slots, neither of whose gates comes before `position`, and lists it
 * together with the gates that the previous marks had left stale. */
HOT_FN void trace_fanout(struct workspace *ws, uint32_t position, uint32_t root,
                         uint32_t other_root)
{
    const uint32_t stale_bit = ws->fanout_bit, bit = stale_bit ^ MARK_FANOUT_EITHER;
    const uint32_t from = lesser(position, ws->stale_from), end = ws->num_gates;
    uint8_t *const marks = ws->marks;
    const uint16_t *const order = ws->order;
    const uint32_t *const gates = ws->gates;
    uint16_t *const fanout = ws->fanout;
    uint32_t count = 0;
    lanes_sync();
    uint32_t next_slot = from + lane() < end ? order[from + lane()] : 0,
             next_gate = gates[next_slot];
    EACH_CHUNK (i, from, end) {
        const uint32_t slot = next_slot, gate = next_gate;
        next_slot = i + LANES < end ? order[i + LANES] : 0;
        next_gate = gates[next_slot];
        const bool stale = marks[slot] & stale_bit, is_root = (slot == root) | (slot == other_root);
        const bool reached = mark_if_reached(marks, i < end, slot, gate, is_root, bit);
        count = append16(fanout, count, stale | reached, slot);
    }
    ws->fanout_bit = bit;
    ws->stale_from = position;
    ws->num_fanout = count;
    ws->spent += WORK_TRACE_CHUNK * chunks_of(end - from);
    lanes_sync();
}

/* Flips the gate at `position` and simulates its fan-out, which stays marked. The same pass
 * restores what the previous probe flipped. A position past the last gate only restores. */
HOT_FN void probe(struct workspace *ws, uint32_t position)
{
    lanes_sync();
    const uint32_t slot = position < ws->num_gates ? ws->order[position] : (uint32_t)NO_SLOT;
    trace_fanout(ws, position, slot, slot);
    simulate(ws, ws->fanout, ws->num_fanout, ws->words, slot);
}

/* Of numbers compared from the low bit up: the rows where x < y, given those where it is so far. */
HOT_FN word still_less(word less, word x, word y)
{
    return (~x & y) | (~(x ^ y) & less);
}

struct strays {
    word under, over;
};

/* The rows on which the outputs, as a number, leave their range. */
HOT_FN struct strays stray_rows(const struct workspace *ws, uint32_t w)
{
    const word none = {0};
    struct strays strays = {none, none};
    for (uint32_t output = 0; output < ws->num_outputs; output++) {
        const word value = literal_word(ws, ws->outputs[output], w);
        strays.under = still_less(strays.under, value, WORD(low_column(ws, output) + w));
        strays.over = still_less(strays.over, WORD(high_column(ws, output) + w), value);
    }
    return strays;
}

HOT_FN word outside_bounds(word value, word low, word high)
{
    return (low & ~value) | (value & ~high);
}

/* Lists in `scratch` all outputs, or those that the last probe reached, for wrong_rows. */
HOT_FN uint32_t list_outputs(const struct workspace *ws, bool all)
{
    const uint32_t outputs = ws->num_outputs;
    uint32_t count = 0;
    lanes_sync();
    EACH_CHUNK (output, 0, outputs) {
        const uint32_t literal = output < outputs ? ws->outputs[output] : 0;
        const bool listed = output < outputs && (all || ws->marks[literal / 2]);
        count = append32(ws->scratch, count, listed, output << 16 | literal);
    }
    lanes_sync();
    return count;
}

HOT_FN word wrong_rows(const struct workspace *ws, uint32_t listed_outputs, uint32_t w)
{
    if (ws->numeric) {
        const struct strays strays = stray_rows(ws, w);
        return strays.under | strays.over;
    }
    word wrong = {0};
    NO_UNROLL
    for (uint32_t i = 0; i < listed_outputs; i++) {
        const uint32_t output = ws->scratch[i] >> 16, literal = ws->scratch[i] & 0xffff;
        wrong |= outside_bounds(literal_word(ws, literal, w), WORD(low_column(ws, output) + w),
                                WORD(high_column(ws, output) + w));
    }
    return wrong;
}

enum { NO_ROW = 0x7fffffff };

/* The first row of a set, going round from word `start`. */
HOT_FN uint32_t first_row(const struct workspace *ws, const uint32_t *rows, uint32_t start)
{
    EACH_CHUNK (i, 0, ws->words) {
        const uint32_t w = start + i < ws->words ? start + i : start + i - ws->words;
        const uint32_t bits = i < ws->words ? rows[w] : 0;
        const uint32_t ballot = lanes_ballot(bits != 0);
        if (ballot)
            return 32 * lanes_first(w, ballot) + lowest_bit(lanes_first(bits, ballot));
    }
    return NO_ROW;
}
