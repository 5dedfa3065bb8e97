#include "netlist/proof.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "core/truth_words.h"
#include "netlist/readers.h"

#include <stdlib.h>

uint64_t *evaluate_all_rows(const struct circuit *circuit, size_t words)
{
    const struct table rows = {.ports = circuit->ports,
                               .num_rows = (size_t)1 << circuit->ports.num_inputs,
                               .num_words = words};
    uint64_t *values = allocate(circuit_nodes(circuit) * words, sizeof *values);
    uint64_t *column = values + words;
    for (unsigned input = 0; input < circuit->ports.num_inputs; input++, column += words)
        for (size_t w = 0; w < words; w++)
            column[w] = table_input_word(&rows, input, w);
    for (uint32_t g = 0; g < circuit->num_gates; g++, column += words) {
        const struct gate_form gate = gate_form(circuit->gates[g]);
        const uint64_t inverted = 0 - (uint64_t)gate.inverted;
        const uint64_t *a = values + gate.a / 2 * words, *b = values + gate.b / 2 * words;
        const uint64_t invert_a = 0 - (uint64_t)(gate.a & 1), invert_b = 0 - (uint64_t)(gate.b & 1);
        for (size_t w = 0; w < words; w++)
            column[w] = inverted ^ (gate.is_xor ? a[w] ^ invert_a ^ b[w] ^ invert_b
                                                : (a[w] ^ invert_a) & (b[w] ^ invert_b));
    }
    return values;
}

bool window_is_proved(const struct circuit *window, const struct circuit *result)
{
    struct error malformed;
    if (!circuit_validate(result, &malformed))
        return false;
    const size_t words = words_for(window->ports.num_inputs);
    uint64_t *before = evaluate_all_rows(window, words), *after = evaluate_all_rows(result, words);
    uint64_t differing = 0;
    for (unsigned output = 0; output < window->ports.num_outputs; output++) {
        const uint32_t old = window->outputs[output], now = result->outputs[output];
        const uint64_t inverted = 0 - (uint64_t)((old ^ now) & 1);
        for (size_t w = 0; w < words; w++)
            differing |= before[old / 2 * words + w] ^ after[now / 2 * words + w] ^ inverted;
    }
    free(before);
    free(after);
    return !differing;
}
