#include "core/affine.h"

#include "core/memory.h"

#include <stdlib.h>

enum { MOST_GATE_WORDS = 1 << 27 };

bool circuit_is_affine(const struct circuit *circuit)
{
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const enum gate_type type = circuit->gates[g].type;
        if (type != GATE_XOR && type != GATE_XNOR && type != GATE_NOT)
            return false;
    }
    return true;
}

static uint64_t value_of(const uint64_t *values, uint32_t literal)
{
    return values[literal / 2] ^ -(uint64_t)(literal & 1);
}

void evaluate_basis(const struct circuit *circuit, size_t word, uint64_t *outputs)
{
    const uint32_t first = circuit_first_gate(circuit);
    uint64_t *values = allocate(first + circuit->num_gates, sizeof *values);
    for (size_t input = 64 * word; input < circuit->ports.num_inputs && input / 64 == word; input++)
        values[1 + input] = (uint64_t)1 << input % 64;
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        values[first + g] =
            gate_apply(gate.type, value_of(values, gate.a), value_of(values, gate.b));
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        outputs[output] = value_of(values, circuit->outputs[output]);
    free(values);
}

struct basis_difference compare_on_basis(const struct circuit *first, const struct circuit *second)
{
    const unsigned count = first->ports.num_outputs;
    uint64_t *values = allocate(2 * (size_t)count, sizeof *values);
    struct basis_difference difference = {0};
    for (size_t word = 0; word < basis_words(&first->ports) && !difference.found; word++) {
        evaluate_basis(first, word, values);
        evaluate_basis(second, word, values + count);
        for (unsigned output = 0; output < count && !difference.found; output++) {
            const uint64_t differing = values[output] ^ values[count + output];
            if (!differing)
                continue;
            const unsigned bit = (unsigned)__builtin_ctzll(differing);
            difference = (struct basis_difference){true, (64 * (unsigned)word) + bit, output,
                                                   values[output] >> bit & 1};
        }
    }
    free(values);
    return difference;
}

bool basis_decides(const struct circuit *first, const struct circuit *second)
{
    const struct ports *ports = &first->ports;
    const uint64_t nodes =
        (uint64_t)first->num_gates + second->num_gates + ports->num_inputs + ports->num_outputs;
    return nodes * basis_words(ports) <= MOST_GATE_WORDS && circuit_is_affine(first) &&
           circuit_is_affine(second);
}
