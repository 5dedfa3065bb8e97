#include "search/inverters.h"

#include "core/gate_form.h"
#include "core/memory.h"

#include <stdlib.h>

enum gate_type complement_type(enum gate_type type)
{
    static const enum gate_type complements[NUM_GATE_TYPES] = {
        [GATE_AND] = GATE_NAND, [GATE_NAND] = GATE_AND, [GATE_OR] = GATE_NOR,
        [GATE_NOR] = GATE_OR,   [GATE_XOR] = GATE_XNOR, [GATE_XNOR] = GATE_XOR,
        [GATE_ANDN] = GATE_ORN, [GATE_ORN] = GATE_ANDN};
    return complements[type];
}

static struct gate complement(struct gate gate)
{
    const bool swaps = gate.type == GATE_ANDN || gate.type == GATE_ORN;
    return (struct gate){swaps ? gate.b : gate.a, swaps ? gate.a : gate.b,
                         complement_type(gate.type)};
}

/* For each node, whether it will give its complement. */
static bool *choose_complements(const struct circuit *circuit, const uint32_t *inverted,
                                const bool *flexible)
{
    const uint32_t first = circuit_first_gate(circuit), end = first + circuit->num_gates;
    bool *flips = allocate(end, sizeof *flips);
    for (uint32_t node = first; node < end; node++) {
        const struct gate gate = circuit->gates[node - first];
        flips[node] = inverted[node] && flexible[gate.type];
        if (flexible[gate.type] && gate_form(gate).is_xor)
            continue;
        flips[gate.a / 2] &= inverted[gate.a / 2] == node;
        flips[gate.b / 2] &= inverted[gate.b / 2] == node;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        flips[circuit->outputs[output] / 2] = false;
    return flips;
}

void absorb_inverters(struct circuit *circuit, const uint32_t *inverted, const bool *flexible)
{
    const uint32_t first = circuit_first_gate(circuit), end = first + circuit->num_gates;
    bool *flips = choose_complements(circuit, inverted, flexible), any = false;
    uint32_t *moved = allocate(end, sizeof *moved);
    for (uint32_t node = 0; node < end; node++)
        moved[node] = 2 * node;
    for (uint32_t node = first; node < end; node++) {
        struct gate *gate = circuit->gates + (node - first);
        if (flips[node] ^ flips[gate->a / 2] ^ flips[gate->b / 2])
            *gate = complement(*gate);
        gate->a = moved_literal(moved, gate->a);
        gate->b = moved_literal(moved, gate->b);
        if (flips[node])
            moved[inverted[node]] = 2 * node;
        any |= flips[node];
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        circuit->outputs[output] = moved_literal(moved, circuit->outputs[output]);
    if (any)
        circuit_sweep(circuit);
    free(flips);
    free(moved);
}
