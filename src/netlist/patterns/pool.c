#include "netlist/patterns/pool.h"

#include <string.h>

/* One word in so many stays random. */
enum { RANDOM_SHARE = 4, NODES_A_UNIT = 5 };

void pool_fill(struct pattern_sweep *sweep)
{
    for (uint32_t word = 0; word < sweep->rules->words; word++)
        for (uint32_t node = 1; node < sweep->first_gate; node++) {
            uint64_t bits = draw64(&sweep->stream);
            for (uint32_t halvings = word / 2 % 4 * 3 / 2; halvings > 0; halvings--)
                bits &= draw64(&sweep->stream);
            values_of_word(sweep, word)[node] = word % 2 ? ~bits : bits;
        }
}

static uint64_t gate_value(const uint64_t *values, struct gate gate)
{
    const uint64_t a = literal_value(values, gate.a), b = literal_value(values, gate.b);
    return gate.type == GATE_XOR ? a ^ b : a & b;
}

static void pass_demand(const uint64_t *values, uint64_t *care, const struct demand *demand)
{
    care[demand->operand] |= care[demand->reader] & (literal_value(values, demand->either[0]) |
                                                     literal_value(values, demand->either[1]));
}

static void simulate_word(struct pattern_sweep *sweep, uint32_t word)
{
    uint64_t *values = values_of_word(sweep, word), *care = care_of_word(sweep, word);
    const uint32_t nodes = sweep->nodes, demands = sweep->num_demands;
    for (uint32_t node = sweep->first_gate; node < nodes; node++)
        values[node] = gate_value(values, sweep->gates[node]);
    memset(care, 0, nodes * sizeof *care);
    for (unsigned output = 0; output < sweep->circuit->ports.num_outputs; output++)
        care[sweep->circuit->outputs[output] / 2] = UINT64_MAX;
    for (uint32_t i = 1; i <= demands; i++)
        pass_demand(values, care, sweep->demands + i);
    sweep->work += (nodes + demands) / NODES_A_UNIT;
}

void pool_simulate(struct pattern_sweep *sweep)
{
    for (uint32_t word = 0; word < sweep->rules->words; word++)
        simulate_word(sweep, word);
}

void pool_simulate_new_gate(struct pattern_sweep *sweep, uint32_t node)
{
    for (uint32_t word = 0; word < sweep->rules->words; word++) {
        uint64_t *values = values_of_word(sweep, word);
        values[node] = gate_value(values, sweep->gates[node]);
        care_of_word(sweep, word)[node] = 0;
    }
    sweep->work += sweep->rules->words / 2;
}

void pool_pass_demand(struct pattern_sweep *sweep, const struct demand *demand)
{
    for (uint32_t word = 0; word < sweep->rules->words; word++)
        pass_demand(values_of_word(sweep, word), care_of_word(sweep, word), demand);
    sweep->work += sweep->rules->words / 2;
}

/* The rest of the word is filled with near copies, which the next counterexamples replace. */
void pool_learn(struct pattern_sweep *sweep, const struct assigned_input *inputs, uint32_t count,
                uint32_t node)
{
    const uint32_t words = sweep->rules->words, random_words = words / RANDOM_SHARE;
    const uint32_t word = random_words + sweep->learned / 64 % (words - random_words);
    const uint32_t place = sweep->learned++ % 64;
    const uint64_t rest = UINT64_MAX << place;
    uint64_t *values = values_of_word(sweep, word);
    for (const struct assigned_input *input = inputs; input < inputs + count; input++)
        values[input->node] =
            input->value ? values[input->node] | rest : values[input->node] & ~rest;
    for (uint32_t copy = place + 1; count && copy < 64; copy++)
        values[inputs[draw_below(&sweep->stream, count)].node] ^= (uint64_t)1 << copy;
    simulate_word(sweep, word);
    care_of_word(sweep, word)[node] |= (uint64_t)1 << place;
}
