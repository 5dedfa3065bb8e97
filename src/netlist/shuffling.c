#include "netlist/shuffling.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "netlist/timing.h"

#include <stdlib.h>

struct circuit shuffle_gates(const struct circuit *circuit, struct stream *stream)
{
    const uint32_t first = circuit_first_gate(circuit), nodes = circuit_nodes(circuit);
    struct readers readers = readers_of(circuit);
    struct circuit shuffled = circuit_new(circuit->ports.num_inputs, circuit->ports.num_outputs);
    uint32_t *moved = allocate(nodes, sizeof *moved), *ready = allocate(nodes, sizeof *ready);
    uint8_t *placed_operands = allocate(nodes, sizeof *placed_operands);
    /* Following the gate that has just become ready lets a deep gate come early, where others can
     * use it. */
    const uint32_t follows = draw(stream) & 1 ? 7 : 0;
    uint32_t count = first;
    for (uint32_t node = 0; node < first; node++)
        ready[node] = node;
    for (bool has_readied = false; count;) {
        const uint32_t pick =
            has_readied && draw(stream) & follows ? count - 1 : draw_below(stream, count);
        const uint32_t node = ready[pick], before = --count;
        ready[pick] = ready[count];
        moved[node] = 2 * node;
        if (node >= first) {
            const struct gate gate = node_gate(circuit, node);
            moved[node] = circuit_add(&shuffled, gate.type, moved_literal(moved, gate.a),
                                      moved_literal(moved, gate.b));
        }
        for (uint32_t i = readers.starts[node]; i < readers.starts[node + 1]; i++)
            if (++placed_operands[readers.nodes[i]] == 2)
                ready[count++] = readers.nodes[i];
        has_readied = count > before;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        shuffled.outputs[output] = moved_literal(moved, circuit->outputs[output]);
    free(moved);
    free(ready);
    free(placed_operands);
    readers_free(&readers);
    return shuffled;
}

struct circuit order_by_level(const struct circuit *circuit)
{
    const uint32_t first = circuit_first_gate(circuit), nodes = circuit_nodes(circuit);
    uint32_t *levels = node_levels(circuit, NULL), *moved = allocate(nodes, sizeof *moved);
    uint32_t *next_of_level = allocate(nodes + 1, sizeof *next_of_level);
    for (uint32_t node = 0; node < nodes; node++)
        next_of_level[levels[node] + 1]++;
    for (uint32_t level = 1; level < nodes; level++)
        next_of_level[level] += next_of_level[level - 1];
    struct circuit ordered = circuit_copy(circuit);
    for (uint32_t node = 0; node < nodes; node++) {
        const uint32_t place = next_of_level[levels[node]]++;
        moved[node] = 2 * place;
        if (node < first)
            continue;
        const struct gate gate = node_gate(circuit, node);
        ordered.gates[place - first] =
            (struct gate){moved_literal(moved, gate.a), moved_literal(moved, gate.b), gate.type};
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        ordered.outputs[output] = moved_literal(moved, circuit->outputs[output]);
    free(next_of_level);
    free(moved);
    free(levels);
    return ordered;
}
