/* Moving a circuit between its record and the workspace. */
#pragma once
#include "kernels/operators/edit.h"
#include "kernels/operators/sample.h"

LANE_FN void copy_words(uint32_t *to, const uint32_t *from, uint32_t count)
{
    EACH_LANE (i, count)
        to[i] = from[i];
    lanes_sync();
}

/* For the leader alone. Replaces each XOR by three ANDs, as far as there are free slots.
 * Returns how many it replaced. */
LANE_FN uint32_t lower_xors(const struct workspace *ws)
{
    const uint32_t lowered = lesser(ws->num_xors, ws->num_free / 2);
    uint32_t free_slots = ws->num_free, end = ws->num_gates + 2 * lowered;
    for (uint32_t position = ws->num_gates; end > position;) {
        const uint32_t slot = ws->order[--position], gate = ws->gates[slot];
        ws->order[--end] = (uint16_t)slot;
        if (!gate_is_xor(gate))
            continue;
        const uint32_t a = gate_a(gate), b = gate_b(gate);
        const uint32_t both = ws->free_slots[--free_slots], neither = ws->free_slots[--free_slots];
        ws->gates[both] = make_gate(a, b, false);
        ws->gates[neither] = make_gate(a ^ 1, b ^ 1, false);
        ws->gates[slot] = make_gate(2 * both + 1, 2 * neither + 1, false);
        ws->marks[both] = ws->marks[neither] = 0;
        ws->order[--end] = (uint16_t)both;
        ws->order[--end] = (uint16_t)neither;
    }
    return lowered;
}

/* For the leader alone. Gates that no output needs are left with no reference. */
LANE_FN void count_references(const struct workspace *ws)
{
    for (uint32_t output = 0; output < ws->num_outputs; output++)
        ws->refs[ws->outputs[output] / 2]++;
    for (uint32_t position = ws->num_gates; position-- > 0;) {
        const uint32_t slot = ws->order[position], gate = ws->gates[slot];
        if (ws->refs[slot]) {
            ws->refs[gate_a(gate) / 2]++;
            ws->refs[gate_b(gate) / 2]++;
        }
    }
}

LANE_FN uint32_t count_xors(const struct workspace *ws)
{
    uint32_t xors = 0;
    lanes_sync();
    EACH_LANE (position, ws->num_gates)
        xors += gate_is_xor(ws->gates[ws->order[position]]);
    return lanes_sum(xors);
}

LANE_FN void load_circuit(struct workspace *ws, struct record record)
{
    const uint32_t first = ws->first_gate, gates = lanes_agree(record.walker->gates);
    lanes_sync();
    EACH_LANE (slot, ws->slots) {
        const bool is_gate = slot - first < gates;
        ws->gates[slot] = is_gate ? record.gates[slot - first] : 0;
        ws->genes[slot] = is_gate ? record.genes[slot - first] : 0;
        ws->marks[slot] = slot < first + gates ? 0 : MARK_UNUSED;
        ws->refs[slot] = 0;
        ws->order[slot] = (uint16_t)(first + slot);
        ws->free_slots[slot] = (uint16_t)(ws->slots - 1 - slot);
    }
    EACH_LANE (output, ws->num_outputs)
        ws->outputs[output] = (uint16_t)record.outputs[output];
    ws->num_gates = gates;
    ws->num_free = ws->slots - first - gates;
    ws->num_new = 0;
    ws->fanout_bit = 1;
    ws->num_xors = count_xors(ws);
    if (!ws->use_xor && ws->num_xors) {
        lanes_sync();
        const uint32_t lowered = lanes_pick(is_leader() ? lower_xors(ws) : 0, 0);
        ws->num_gates += 2 * lowered;
        ws->num_free -= 2 * lowered;
    }
    lanes_sync();
    if (is_leader())
        count_references(ws);
    sweep_outside_fanout(ws, 0);
    ws->num_xors = count_xors(ws);
    ws->spent += WORK_MOVE + 6 * gates;
}

HOT_FN uint32_t renumbered(const struct workspace *ws, uint32_t literal)
{
    return literal / 2 < ws->first_gate ? literal : ws->scratch[literal / 2] ^ (literal & 1);
}

LANE_FN void store_circuit(struct workspace *ws, struct record record)
{
    lanes_sync();
    EACH_LANE (position, ws->num_gates)
        ws->scratch[ws->order[position]] = 2 * (ws->first_gate + position);
    lanes_sync();
    EACH_LANE (position, ws->num_gates) {
        const uint32_t slot = ws->order[position], gate = ws->gates[slot];
        const uint32_t a = renumbered(ws, gate_a(gate));
        const uint32_t stored = make_gate(a, renumbered(ws, gate_b(gate)), gate_is_xor(gate));
        record.gates[position] = stored;
        record.genes[position] = ws->genes[slot] ^ (gate_a(stored) == a ? 0 : MIRROR_GENE);
    }
    EACH_LANE (output, ws->num_outputs)
        record.outputs[output] = renumbered(ws, ws->outputs[output]);
    if (is_leader()) {
        record.walker->gates = ws->num_gates;
        record.walker->xors = ws->num_xors;
    }
    ws->spent += WORK_COMMIT_CHUNK * 2 * chunks_of(ws->num_gates);
    lanes_sync();
}

/* Begins a record with the parent's header, laid out with the given room. */
LANE_FN struct record start_record(const struct problem *problem, uint32_t *words,
                                   const struct walker *parent, uint32_t gate_room,
                                   uint32_t sample_words)
{
    const struct record record = record_with_room(problem, words, gate_room, sample_words);
    copy_words(words, (const uint32_t *)parent, sizeof *parent / sizeof *words);
    if (is_leader()) {
        record.walker->gate_room = gate_room;
        record.walker->sample_words = sample_words;
        record.walker->rows = lesser(parent->rows, 32 * sample_words);
    }
    lanes_sync();
    return record;
}

LANE_FN void inherit_sample(const struct problem *problem, struct record child,
                            struct record parent)
{
    const uint32_t words = child.walker->sample_words, parent_words = parent.walker->sample_words;
    EACH_LANE (i, sample_columns(problem) * words) {
        const uint32_t column = i / words, w = i % words;
        child.sample[i] = w < parent_words ? parent.sample[column * parent_words + w]
                                           : blank_word(problem, column);
    }
    lanes_sync();
}

/* Whether the kernels can safely work on a record that was received or loaded. */
LANE_FN bool record_is_valid(const struct problem *problem, uint32_t *words, uint32_t size)
{
    const struct walker *walker = (const struct walker *)words;
    if (size < sizeof *walker / sizeof *words || walker->gate_room > problem->max_gates ||
        walker->gates > walker->gate_room || walker->xors > walker->gates ||
        walker->sample_words > max_sample_words(problem) || walker->sample_words % GROUP_WORDS ||
        walker->rows > 32 * walker->sample_words || record_words(problem, walker) > size ||
        walker->pedigree.start > START_CIRCUIT ||
        (walker->fitness == RESTING && (walker->gate_room || walker->sample_words)))
        return false;
    const struct record record = record_at(problem, words);
    const uint32_t first = problem->inputs + 1;
    bool bad = false;
    EACH_LANE (g, walker->gates)
        bad |= greater(gate_a(record.gates[g]), gate_b(record.gates[g])) / 2 >= first + g ||
               record.genes[g] >= NUM_GENES;
    EACH_LANE (output, problem->outputs)
        bad |= record.outputs[output] / 2 >= first + walker->gates;
    return !lanes_any(bad);
}
