#include "run/spot_check.h"

#include "core/gate_form.h"
#include "core/map.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_WORDS = 4, BLOCKS = SPOT_CHECK_PATTERNS / 64 / BLOCK_WORDS };

typedef uint64_t block_values[BLOCK_WORDS];

/* Half of the words are mostly 0 or mostly 1, which gets through wide ANDs and ORs. */
static uint64_t pattern_word(uint32_t node, unsigned block, unsigned word)
{
    uint64_t draw = hash_word(pair_key(node, (block * BLOCK_WORDS) + word)), value = draw;
    for (unsigned round = 0; word >= BLOCK_WORDS / 2 && round <= block; round++) {
        draw = hash_word(draw + 1);
        value &= draw;
    }
    return word % 2 ? ~value : value;
}

static uint64_t literal_word(block_values *values, uint32_t literal, unsigned word)
{
    return values[literal / 2][word] ^ -(uint64_t)(literal & 1);
}

/* `values` has the inputs already. */
static void simulate(const struct circuit *circuit, block_values *values, block_values *outputs)
{
    const uint32_t first = circuit_first_gate(circuit);
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate_form form = gate_form(circuit->gates[g]);
        for (unsigned word = 0; word < BLOCK_WORDS; word++) {
            const uint64_t a = literal_word(values, form.a, word);
            const uint64_t b = literal_word(values, form.b, word);
            values[first + g][word] = (form.is_xor ? a ^ b : a & b) ^ -(uint64_t)form.inverted;
        }
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        for (unsigned word = 0; word < BLOCK_WORDS; word++)
            outputs[output][word] = literal_word(values, circuit->outputs[output], word);
}

/* The first output on which they differ, or their number if there is none. */
static unsigned differing_output(const struct circuit *one, const struct circuit *other)
{
    const uint32_t first = circuit_first_gate(one);
    const unsigned count = one->ports.num_outputs;
    const uint32_t gates = one->num_gates > other->num_gates ? one->num_gates : other->num_gates;
    block_values *values = allocate(first + gates, sizeof *values);
    block_values *outputs = allocate(2 * (size_t)count, sizeof *outputs);
    unsigned differing = count;
    for (unsigned block = 0; block < BLOCKS; block++) {
        for (uint32_t node = 1; node < first; node++)
            for (unsigned word = 0; word < BLOCK_WORDS; word++)
                values[node][word] = pattern_word(node, block, word);
        simulate(one, values, outputs);
        simulate(other, values, outputs + count);
        for (unsigned output = 0; output < differing; output++)
            if (memcmp(outputs[output], outputs[count + output], sizeof *outputs) != 0)
                differing = output;
    }
    free(values);
    free(outputs);
    return differing;
}

bool spot_check(const struct circuit *circuit, const struct circuit *netlist,
                const struct goal *goal, struct score *score, struct error *err)
{
    const unsigned outputs = netlist->ports.num_outputs;
    if (circuit->ports.num_inputs != netlist->ports.num_inputs ||
        circuit->ports.num_outputs != outputs)
        return fail(err, "the circuit has other ports than the netlist");
    const unsigned differing = differing_output(circuit, netlist);
    if (differing < outputs)
        return fail(err, "output %u of the circuit differs from the netlist's", differing);
    *score = (struct score){.rows = SPOT_CHECK_PATTERNS,
                            .bits = {(size_t)SPOT_CHECK_PATTERNS * outputs}};
    return circuit_has_form(circuit, goal, err);
}
