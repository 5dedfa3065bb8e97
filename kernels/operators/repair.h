/* Patching a circuit that is wrong on a row of its sample, without changing it on the others. */
#pragma once
#include "kernels/operators/edit.h"
#include "kernels/operators/simulate.h"

enum {
    PATCH_CANDIDATES = 6, /* gates whose flip helps, of at most */
    PATCH_PROBES = 32,
    MOST_GATE_PATCH_LITERALS = 8,
    MOST_PATCH_LITERALS = LIST_ROOM - 1
};

/* A patch flips a gate or an output on the rows where all of its literals are 1. */
struct patch {
    uint32_t position; /* of the gate; past the last gate for an output */
    uint32_t literals; /* how many; they are in the second of the workspace's lists */
    uint32_t gain;     /* outputs that it mends */
};

/* Lists in `scratch` the outputs to mend on a row, and returns how many there are.
 * A number out of its range is led to the nearer end. */
LANE_FN uint32_t list_wrong_outputs(const struct workspace *ws, uint32_t row)
{
    const uint32_t outputs = ws->num_outputs;
    uint32_t value = 0, low = 0, high = 0;
    if (ws->numeric) {
        EACH_LANE (output, outputs) {
            value |= literal_bit(ws, ws->outputs[output], row) << output;
            low |= column_bit(low_column(ws, output), row) << output;
            high |= column_bit(high_column(ws, output), row) << output;
        }
        value = lanes_sum(value);
        value ^= lesser(greater(value, lanes_sum(low)), lanes_sum(high));
    }
    uint32_t count = 0;
    lanes_sync();
    EACH_CHUNK (output, 0, outputs) {
        bool wrong = false;
        if (output < outputs && ws->numeric)
            wrong = value >> output & 1;
        else if (output < outputs)
            wrong = literal_bit(ws, ws->outputs[output], row)
                        ? !column_bit(high_column(ws, output), row)
                        : column_bit(low_column(ws, output), row);
        count = append32(ws->scratch, count, wrong, output);
    }
    lanes_sync();
    return count;
}

/* The literal, 1 on `row`, that is 1 on the fewest of `rows`, under that count. */
LANE_FN uint64_t best_separator(struct workspace *ws, const uint32_t *rows, uint32_t row)
{
    const uint32_t salt = draw(&ws->stream);
    uint64_t best = UINT64_MAX;
    EACH_LANE (slot, ws->slots) {
        if (ws->marks[slot])
            continue;
        const uint32_t literal = 2 * slot + !literal_bit(ws, 2 * slot, row);
        uint32_t left = 0;
        for (uint32_t w = 0; w < ws->words; w += GROUP_WORDS)
            left += group_count(literal_group(ws, literal, w) & group_at(rows + w));
        const uint64_t key = (uint64_t)left << 32 | (scramble(slot, salt) & 0xffff0000u) | literal;
        best = key < best ? key : best;
    }
    ws->spent += WORK_SCAN_CHUNK * chunks_of(ws->slots) * (ws->words / GROUP_WORDS);
    return lanes_min64(best);
}

/* Greedily chooses, into the first list, literals whose AND is 1 on `row` and 0 on the other rows
 * of the first set. Returns how many, or more than `most` if that is too few. */
LANE_FN uint32_t isolate_row(struct workspace *ws, uint32_t row, uint32_t most)
{
    uint32_t *const rows = ws->sets;
    lanes_sync();
    if (is_leader())
        set_column_bit(rows, row, 0);
    lanes_sync();
    uint32_t left = first_row(ws, rows, 0) == NO_ROW ? 0 : UINT32_MAX, count = 0;
    for (; left; count++) {
        if (count == most)
            return most + 1;
        const uint64_t best = best_separator(ws, rows, row);
        if (best >> 32 == left)
            return most + 1;
        left = (uint32_t)(best >> 32);
        const uint32_t literal = best & 0xffff;
        SOLO_STORE(ws->lists[count], (uint16_t)literal);
        EACH_WORD (w, ws->words)
            WORD(rows + w) &= literal_word(ws, literal, w);
        lanes_sync();
    }
    return count;
}

/* Puts in the first set the rows that a patch must leave alone: those on which the flip does harm
 * and the literal has the value that it has on `row`. Either its gate has been probed, or it is the
 * literal of `output`. */
LANE_FN void find_rows_at_risk(const struct workspace *ws, uint32_t literal, uint32_t row,
                               bool probed, uint32_t output)
{
    const uint32_t like_row = literal ^ !literal_bit(ws, literal, row);
    const uint32_t outputs = probed ? list_outputs(ws, false) : 1;
    if (!probed) {
        SOLO_STORE(ws->outputs[output], (uint16_t)(literal ^ 1));
        SOLO_STORE(ws->scratch[0], output << 16 | (literal ^ 1));
    }
    EACH_WORD (w, ws->words)
        WORD(ws->sets + w) = literal_word(ws, like_row, w) & wrong_rows(ws, outputs, w);
    if (!probed)
        SOLO_STORE(ws->outputs[output], (uint16_t)literal);
}

/* The patch with the fewest literals for each output mended; its gain is 0 if there is none.
 * The first candidate is `output` itself. */
LANE_FN struct patch choose_patch(struct workspace *ws, uint32_t row, uint32_t output,
                                  uint32_t wrong)
{
    struct patch best = {ws->num_gates, MOST_PATCH_LITERALS, 0};
    uint32_t candidates = 0;
    NO_UNROLL
    for (uint32_t turn = 0; turn <= PATCH_PROBES && candidates <= PATCH_CANDIDATES; turn++) {
        struct patch patch = {ws->num_gates, MOST_PATCH_LITERALS, 1};
        uint32_t literal = ws->outputs[output];
        if (turn) {
            if (!ws->num_gates || !best.literals)
                break;
            patch.position = draw_below(&ws->stream, ws->num_gates);
            literal = 2u * ws->order[patch.position];
            probe(ws, patch.position);
            patch.gain = wrong - lesser(wrong, list_wrong_outputs(ws, row));
            if (!patch.gain)
                continue;
            patch.literals = lesser(MOST_GATE_PATCH_LITERALS,
                                    best.literals * patch.gain / greater(best.gain, 1));
        }
        candidates++;
        find_rows_at_risk(ws, literal, row, turn != 0, output);
        const uint32_t literals = isolate_row(ws, row, patch.literals);
        if (literals > patch.literals)
            continue;
        best = patch;
        best.literals = literals;
        EACH_LANE (i, literals)
            ws->lists[LIST_ROOM + i] = ws->lists[i];
        lanes_sync();
    }
    return best;
}

LANE_FN uint32_t build_and(struct workspace *ws, uint32_t a, uint32_t b)
{
    if (a < 2 || b < 2)
        return a == 1 ? b : b == 1 ? a : 0;
    return build_gate(ws, make_gate(a, b, false));
}

LANE_FN void apply_patch(struct workspace *ws, struct patch patch, uint32_t row, uint32_t output)
{
    const bool of_gate = patch.position < ws->num_gates;
    probe(ws, patch.position);
    const uint32_t old = of_gate ? 2u * ws->order[patch.position] : ws->outputs[output];
    const uint32_t is_0 = literal_bit(ws, old, row) == of_gate; /* a probed gate is flipped */
    const uint32_t users = ws->refs[old / 2];
    uint32_t isolated = 1;
    for (uint32_t i = 0; i < patch.literals; i++)
        isolated = build_and(ws, isolated, ws->lists[LIST_ROOM + i]);
    const uint32_t patched = build_and(ws, old ^ is_0, isolated ^ 1) ^ is_0;
    change_references(ws, patched, true);
    if (of_gate) {
        if (patched < 2) /* the gate has become a constant */
            ws->num_xors -= (gate_tally(ws->gates[old / 2]) +
                             change_references(ws, ws->gates[old / 2], false)) >>
                            16;
        replace_gate(ws, old / 2, users, patched, 0);
    } else {
        ws->num_xors -= change_references(ws, old, false) >> 16;
        SOLO_STORE(ws->outputs[output], (uint16_t)patched);
        sweep_outside_fanout(ws, 0);
    }
    ws->stale_from = 0;
}

/* Makes the circuit right on its whole sample. Returns false if it has no room for that, or if the
 * epoch's work runs out; the circuit is then valid and no worse. Leaves no gate flipped. */
LANE_FN bool repair(struct workspace *ws)
{
    for (bool stuck = false;;) {
        probe(ws, ws->num_gates);
        const uint32_t outputs = list_outputs(ws, true);
        EACH_WORD (w, ws->words)
            WORD(ws->sets + w) = wrong_rows(ws, outputs, w);
        lanes_sync();
        const uint32_t row = first_row(ws, ws->sets, 0);
        if (row == NO_ROW || stuck || ws->spent / 4 > ws->work)
            return row == NO_ROW;
        const uint32_t wrong = list_wrong_outputs(ws, row);
        /* A number's highest wrong bit comes first, so that it cannot overshoot its range. */
        const uint32_t output =
            ws->scratch[ws->numeric ? wrong - 1 : draw_below(&ws->stream, wrong)];
        const struct patch patch = choose_patch(ws, row, output, wrong);
        stuck = !patch.gain || patch.literals > ws->num_free;
        if (!stuck)
            apply_patch(ws, patch, row, output);
    }
}
