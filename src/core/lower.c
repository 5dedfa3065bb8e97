#include "core/circuit.h"
#include "core/gate_form.h"
#include "core/map.h"
#include "core/memory.h"

#include <stdlib.h>

struct lowering {
    struct circuit circuit;
    struct map known[2]; /* the literal of each AND and each XOR, by its operands */
};

static uint32_t shared_gate(struct lowering *lowering, bool is_xor, uint32_t a, uint32_t b)
{
    const uint32_t low = a < b ? a : b, high = a < b ? b : a;
    const uint64_t key = pair_key(high, low);
    uint32_t literal = map_get(&lowering->known[is_xor], key);
    if (literal != MAP_ABSENT)
        return literal;
    literal = (is_xor ? circuit_xor : circuit_and)(&lowering->circuit, low, high);
    return map_intern(&lowering->known[is_xor], key, literal);
}

static uint32_t lowered_xor(struct lowering *lowering, bool keep_xor, uint32_t a, uint32_t b)
{
    const uint32_t inverted = (a ^ b) & 1;
    a &= ~1U;
    b &= ~1U;
    if (keep_xor)
        return shared_gate(lowering, true, a, b) ^ inverted;
    /* This form shares a AND b with the carry that usually stands beside a sum. */
    const uint32_t both = shared_gate(lowering, false, a, b);
    const uint32_t neither = shared_gate(lowering, false, a ^ 1, b ^ 1);
    return shared_gate(lowering, false, both ^ 1, neither ^ 1) ^ inverted;
}

struct circuit circuit_lower(const struct circuit *circuit, bool keep_xor)
{
    const uint32_t first = circuit_first_gate(circuit);
    struct lowering lowering = {
        .circuit = circuit_new(circuit->ports.num_inputs, circuit->ports.num_outputs)};
    lowering.circuit.ports = ports_copy(&circuit->ports);
    circuit_reserve(&lowering.circuit, circuit->num_gates);
    map_reset(&lowering.known[0], circuit->num_gates);
    uint32_t *literals = allocate(first + circuit->num_gates, sizeof *literals);
    for (uint32_t node = 0; node < first; node++)
        literals[node] = 2 * node;
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate_form form = gate_form(circuit->gates[g]);
        const uint32_t a = moved_literal(literals, form.a), b = moved_literal(literals, form.b);
        literals[first + g] = form.inverted ^ (form.is_xor ? lowered_xor(&lowering, keep_xor, a, b)
                                                           : shared_gate(&lowering, false, a, b));
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        lowering.circuit.outputs[output] = moved_literal(literals, circuit->outputs[output]);
    free(literals);
    map_free(&lowering.known[0]);
    map_free(&lowering.known[1]);
    circuit_sweep(&lowering.circuit);
    return lowering.circuit;
}
