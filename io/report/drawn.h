/* A circuit as the figures see it: its cells if it is mapped, and else its gates. */
#pragma once
#include "core/network.h"

struct drawn_gate {
    unsigned count;
    uint32_t literals[MAX_CELL_INPUTS];
};

static inline uint32_t drawn_gates(const struct circuit *circuit)
{
    return circuit->network ? circuit->network->num_cells : circuit->num_gates;
}

static inline uint32_t drawn_output(const struct circuit *circuit, unsigned output)
{
    return circuit->network ? circuit->network->outputs[output] : circuit->outputs[output];
}

static inline struct drawn_gate drawn_gate(const struct circuit *circuit, uint32_t index)
{
    if (!circuit->network) {
        const struct gate gate = circuit->gates[index];
        return (struct drawn_gate){gate.type == GATE_NOT ? 1 : 2, {gate.a, gate.b}};
    }
    const struct cell *cell = &circuit->network->cells[index];
    struct drawn_gate drawn = {.count = cell->num_operands};
    for (unsigned k = 0; k < drawn.count; k++)
        drawn.literals[k] = 2 * cell->operands[k];
    return drawn;
}

/* The largest of the values of the nodes that it reads. */
static inline uint32_t largest_below(struct drawn_gate gate, const uint32_t *values)
{
    uint32_t largest = 0;
    for (unsigned k = 0; k < gate.count; k++)
        if (values[gate.literals[k] / 2] > largest)
            largest = values[gate.literals[k] / 2];
    return largest;
}
