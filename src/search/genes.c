#include "search/genes.h"

#include "core/gate_form.h"
#include "core/memory.h"

#include <stdlib.h>

/* The phase matters most, since the gate's readers were chosen for it. */
static uint8_t closest_gene(const struct mapping *choices, struct mapping wanted)
{
    unsigned best = 0, closest = 0;
    for (unsigned gene = 0; gene < NUM_GENES; gene++) {
        const struct mapping choice = choices[gene];
        const unsigned closeness = 4u * (choice.phase == wanted.phase) +
                                   2u * (choice.inverters == wanted.inverters) +
                                   (choice.type == wanted.type);
        if (closeness > closest) {
            closest = closeness;
            best = gene;
        }
    }
    return (uint8_t)best;
}

/* For each of two literals, whether it is the inverse of its node's signal. */
static uint32_t differing(const bool *phases, uint32_t a, uint32_t b)
{
    return ((a & 1) ^ phases[a / 2]) | ((b & 1) ^ phases[b / 2]) << 1;
}

struct circuit recover_genes(const struct pricing *pricing, const struct circuit *circuit,
                             uint8_t **genes)
{
    const uint32_t first = circuit_first_gate(circuit);
    struct circuit nodes = circuit_new(circuit->ports.num_inputs, circuit->ports.num_outputs);
    uint32_t *wires =
        allocate(first + circuit->num_gates, sizeof *wires); /* as literals of nodes */
    bool *phases = allocate(first + circuit->num_gates, sizeof *phases);
    *genes = allocate(circuit->num_gates, sizeof **genes);
    for (uint32_t node = 0; node < first; node++)
        wires[node] = 2 * node;
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        const struct gate_form form = gate_form(gate);
        const uint32_t made = nodes.num_gates;
        wires[first + g] =
            form.inverted ^ (form.is_xor ? circuit_xor : circuit_and)(
                                &nodes, moved_literal(wires, form.a), moved_literal(wires, form.b));
        if (nodes.num_gates == made) /* an inverter, whatever gate it is made of */
            continue;
        const struct gate node = nodes.gates[made];
        const struct mapping wanted = {.type = (uint8_t)gate.type,
                                       .phase = wires[first + g] & 1,
                                       .inverters =
                                           (uint8_t)differing(phases, moved_literal(wires, gate.a),
                                                              moved_literal(wires, gate.b))};
        const struct mapping *choices =
            pricing->library.mappings[form.is_xor][differing(phases, node.a, node.b)];
        (*genes)[made] = closest_gene(choices, wanted);
        phases[first + made] = choices[(*genes)[made]].phase;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        nodes.outputs[output] = moved_literal(wires, circuit->outputs[output]);
    free(wires);
    free(phases);
    return nodes;
}
