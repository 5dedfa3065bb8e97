#include "twins.h"

#include "core/gate_form.h"
#include "core/map.h"
#include "core/memory.h"

#include <stdlib.h>

static uint32_t disguised_gate(struct circuit *circuit, bool is_xor, uint32_t a, uint32_t b,
                               uint64_t *seed)
{
    if (!random_below(seed, 2))
        return (is_xor ? circuit_xor : circuit_and)(circuit, a, b);
    const uint32_t only_a = circuit_and(circuit, a, b ^ 1);
    if (!is_xor)
        return circuit_and(circuit, a, only_a ^ 1);
    const uint32_t only_b = circuit_and(circuit, a ^ 1, b);
    return circuit_or(circuit, only_a, only_b);
}

void append_disguised(struct circuit *circuit, const struct circuit *source, uint64_t *seed,
                      uint32_t *outputs)
{
    const uint32_t first = circuit_first_gate(source);
    uint32_t *moved = allocate(first + source->num_gates, sizeof *moved);
    for (uint32_t node = 0; node < first; node++)
        moved[node] = 2 * node;
    for (uint32_t g = 0; g < source->num_gates; g++) {
        const struct gate gate = source->gates[g];
        moved[first + g] =
            disguised_gate(circuit, gate.type == GATE_XOR, moved_literal(moved, gate.a),
                           moved_literal(moved, gate.b), seed);
    }
    for (unsigned output = 0; output < source->ports.num_outputs; output++)
        outputs[output] = moved_literal(moved, source->outputs[output]);
    free(moved);
}

struct circuit disguised(const struct circuit *source, uint64_t *seed)
{
    struct circuit circuit = circuit_new(source->ports.num_inputs, source->ports.num_outputs);
    append_disguised(&circuit, source, seed, circuit.outputs);
    return circuit;
}

struct circuit product_circuit(unsigned bits, bool swapped)
{
    struct circuit circuit = circuit_new(2 * bits, bits);
    const unsigned rows = swapped ? bits : 0, columns = bits - rows;
    for (unsigned row = 0; row < bits; row++) {
        uint32_t carry = 0;
        for (unsigned column = 0; row + column < bits; column++) {
            uint32_t *sum = &circuit.outputs[row + column];
            const uint32_t term =
                circuit_and(&circuit, input_literal(rows + row), input_literal(columns + column));
            const uint32_t half = circuit_xor(&circuit, *sum, term);
            const uint32_t made = circuit_and(&circuit, *sum, term);
            *sum = circuit_xor(&circuit, half, carry);
            carry = circuit_or(&circuit, made, circuit_and(&circuit, half, carry));
        }
    }
    circuit_sweep(&circuit);
    return circuit;
}

bool needle_bit(unsigned input)
{
    return hash_word(input + 1) & 1;
}

/* Through running parities, so that flipping one input seldom leads nearer to it. */
uint32_t add_needle(struct circuit *circuit, unsigned count)
{
    uint32_t needle = 1, parity = 0;
    for (unsigned input = 0; input < count; input++) {
        parity = circuit_xor(circuit, parity, input_literal(input) ^ needle_bit(input));
        needle = circuit_and(circuit, needle, parity ^ 1);
    }
    return needle;
}
