/* Between two rounds of moves, a circuit is put in order, perhaps transposed, and set up anew.
 *
 * With all its wires reversed, a circuit for a matrix computes the transposed matrix: a node with
 * several readers becomes their XOR, and a gate becomes a node with two readers. The load stays the
 * same, but the moves that suit that form are others. */
#pragma once
#include "kernels/linear/state.h"

enum { UNLISTED = UINT16_MAX };

/* Lists the output's cone, depth first. The spare slots make the stack, and the times the levels.
 */
LANE_FN void list_cone(struct xor_circuit *circuit, uint32_t output)
{
    uint16_t *moved = circuit->moved, *stack = circuit->spares;
    uint32_t height = moved[output] == UNLISTED;
    stack[0] = (uint16_t)output;
    while (height) {
        const uint32_t node = stack[height - 1];
        const uint32_t a = moved[circuit->a[node]], b = moved[circuit->b[node]];
        if (a == UNLISTED || b == UNLISTED) {
            stack[height++] = a == UNLISTED ? circuit->a[node] : circuit->b[node];
            continue;
        }
        circuit->list[circuit->num_slots] = operand_pair(a, b);
        circuit->times[circuit->num_slots] = (uint16_t)(later_time(circuit, a, b) + 1);
        moved[node] = (uint16_t)circuit->num_slots++;
        height--;
    }
}

/* Leaves the live gates in the list, which the outputs then refer to. Returns the rank. */
LANE_FN uint32_t list_gates(struct xor_circuit *circuit)
{
    lanes_sync();
    EACH_LANE (node, circuit->num_slots)
        circuit->moved[node] = (uint16_t)(node < circuit->first_gate ? node : (uint32_t)UNLISTED);
    lanes_sync();
    uint32_t depth = 0;
    if (is_leader()) {
        circuit->num_slots = circuit->first_gate;
        for (uint32_t k = 0; k < circuit->num_outputs; k++) {
            list_cone(circuit, circuit->outputs[k]);
            circuit->outputs[k] = circuit->moved[circuit->outputs[k]];
            depth = greater(depth, circuit->times[circuit->outputs[k]]);
        }
    }
    follow_leader(circuit);
    return linear_rank(circuit->num_slots - circuit->first_gate, lanes_agree(depth));
}

LANE_FN void unpack_list(const struct xor_circuit *circuit)
{
    EACH_LANE (g, circuit->num_slots - circuit->first_gate) {
        const uint32_t node = circuit->first_gate + g;
        circuit->a[node] = (uint16_t)circuit->list[node];
        circuit->b[node] = (uint16_t)(circuit->list[node] >> 16);
    }
}

/* `moved` has, for each old node, the new one that sums its readers so far. */
LANE_FN void add_reader(struct xor_circuit *circuit, uint32_t node, uint32_t reader)
{
    uint16_t *sum = circuit->moved + node;
    if (!node || !reader)
        return;
    if (*sum) {
        circuit->a[circuit->num_slots] = *sum;
        circuit->b[circuit->num_slots] = (uint16_t)reader;
        reader = circuit->num_slots++;
    }
    *sum = (uint16_t)reader;
}

LANE_FN void transpose_list(struct xor_circuit *circuit)
{
    const uint32_t first = circuit->first_gate, end = circuit->num_slots;
    EACH_LANE (node, end)
        circuit->moved[node] = 0;
    lanes_sync();
    circuit->first_gate = circuit->num_slots = 1 + circuit->num_outputs;
    if (is_leader()) {
        for (uint32_t k = 0; k < circuit->num_outputs; k++)
            add_reader(circuit, circuit->outputs[k], 1 + k);
        for (uint32_t node = end; node-- > first;) {
            add_reader(circuit, circuit->list[node] & UINT16_MAX, circuit->moved[node]);
            add_reader(circuit, circuit->list[node] >> 16, circuit->moved[node]);
        }
    }
    follow_leader(circuit);
    circuit->num_outputs = first - 1;
    EACH_LANE (k, circuit->num_outputs)
        circuit->outputs[k] = circuit->moved[1 + k];
}

/* A gate gives way to an earlier node that equals it, unless that is too deep. */
LANE_FN void sign_gates(const struct xor_circuit *circuit, bool is_bounded)
{
    for (uint32_t node = 0; node < circuit->first_gate; node++)
        *table_entry(circuit, circuit->signatures[node]) = (uint16_t)node;
    for (uint32_t node = circuit->first_gate; node < circuit->num_slots; node++) {
        const uint16_t a = circuit->moved[circuit->a[node]], b = circuit->moved[circuit->b[node]];
        const uint64_t signature = circuit->signatures[a] ^ circuit->signatures[b];
        const uint32_t level = later_time(circuit, a, b) + 1;
        uint16_t *entry = table_entry(circuit, signature);
        if (circuit->signatures[*entry] != signature ||
            (is_bounded && circuit->times[*entry] > level))
            *entry = (uint16_t)node;
        circuit->moved[node] = *entry;
        circuit->a[node] = a;
        circuit->b[node] = b;
        circuit->signatures[node] = signature;
        circuit->times[node] = (uint16_t)level;
    }
}

/* Returns the depth. */
LANE_FN uint32_t count_readers(struct xor_circuit *circuit)
{
    uint32_t depth = 0;
    for (uint32_t k = 0; k < circuit->num_outputs; k++) {
        const uint16_t node = circuit->outputs[k] = circuit->moved[circuit->outputs[k]];
        circuit->readers[node]++;
        depth = greater(depth, circuit->times[node]);
    }
    circuit->num_spares = 0;
    for (uint32_t node = circuit->num_slots; node-- > circuit->first_gate;) {
        if (circuit->readers[node]) {
            circuit->readers[circuit->a[node]]++;
            circuit->readers[circuit->b[node]]++;
        } else {
            circuit->spares[circuit->num_spares++] = (uint16_t)node;
            vacate_slot(circuit, node);
        }
    }
    return depth;
}

/* From gates that are in order, with fresh signatures. */
LANE_FN void set_up_circuit(struct xor_circuit *circuit, struct stream *stream, bool is_bounded)
{
    const uint32_t low_key = draw(stream);
    const uint32_t high_key = draw(stream);
    lanes_sync();
    EACH_LANE (entry, circuit->table_mask + 1)
        circuit->table[entry] = 0;
    EACH_LANE (node, circuit->num_slots) {
        circuit->signatures[node] =
            node ? (uint64_t)scramble(node, high_key) << 32 | scramble(node, low_key) : 0;
        circuit->moved[node] = (uint16_t)node;
        circuit->times[node] = circuit->readers[node] = 0;
    }
    lanes_sync();
    uint32_t depth = 0;
    if (is_leader()) {
        sign_gates(circuit, is_bounded);
        depth = count_readers(circuit);
    }
    follow_leader(circuit);
    const uint32_t step = circuit->latest / greater(lanes_agree(depth), 1);
    EACH_LANE (node, circuit->num_slots)
        if (circuit->times[node] != NEVER)
            circuit->times[node] = (uint16_t)(circuit->times[node] * step);
    lanes_sync();
}
