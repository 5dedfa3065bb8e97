#include "specimens.h"

#include "core/map.h"
#include "core/memory.h"
#include "core/score.h"

#include <stdlib.h>
#include <string.h>

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    return (uint32_t)(hash_word(++*seed) % limit);
}

struct circuit random_circuit(uint64_t *seed, unsigned inputs, unsigned outputs, unsigned gates)
{
    struct circuit circuit = circuit_new(inputs, outputs);
    uint32_t literals = 2 * circuit_first_gate(&circuit);
    for (unsigned g = 0; g < gates; g++, literals += 2) {
        const enum gate_type type = random_below(seed, NUM_GATE_TYPES);
        const uint32_t a = random_below(seed, literals);
        circuit_add(&circuit, type, a, type == GATE_NOT ? a : random_below(seed, literals));
    }
    for (unsigned output = 0; output < outputs; output++)
        circuit.outputs[output] = literals - 1 - random_below(seed, (literals + 1) / 2);
    return circuit;
}

struct table table_of(const struct circuit *circuit)
{
    struct table table;
    struct error err;
    assert_int_equal(circuit_to_table(circuit, &table, NULL, &err), OUTCOME_DONE);
    return table;
}

struct table listed_table_of(uint64_t *seed, const struct circuit *circuit, size_t rows)
{
    const struct ports *ports = &circuit->ports;
    struct table table;
    struct error err;
    assert_true(table_init_listed(&table, ports->num_inputs, ports->num_outputs, rows, &err));
    for (size_t row = 0; row < rows; row++) {
        for (unsigned input = 0; input < ports->num_inputs; input++)
            table_set_input(&table, row, input, random_below(seed, 2));
        bool outputs[MAX_OUTPUTS];
        evaluate_slowly(circuit, &table, row, outputs);
        for (unsigned output = 0; output < ports->num_outputs; output++)
            table_set(&table, row, output, outputs[output] ? VALUE_1 : VALUE_0);
    }
    return table;
}

struct table table_from_text(unsigned inputs, const char *const *columns)
{
    unsigned outputs = 0;
    while (columns[outputs])
        outputs++;
    struct table table;
    struct error err;
    assert_true(table_init_full(&table, inputs, outputs, &err));
    for (unsigned output = 0; output < outputs; output++) {
        assert_int_equal(strlen(columns[output]), table.num_rows);
        for (size_t row = 0; row < table.num_rows; row++)
            if (columns[output][row] != '-')
                table_set(&table, row, output, columns[output][row] == '1' ? VALUE_1 : VALUE_0);
    }
    return table;
}

void free_some_values(uint64_t *seed, struct table *table, unsigned percent)
{
    for (unsigned output = 0; output < table->ports.num_outputs; output++)
        for (size_t row = 0; row < table->num_rows; row++)
            if (random_below(seed, 100) < percent)
                table_set(table, row, output, VALUE_FREE);
}

static bool literal_value(const bool *nodes, uint32_t literal)
{
    return nodes[literal / 2] ^ (literal & 1);
}

void evaluate_slowly(const struct circuit *circuit, const struct table *table, size_t row,
                     bool *outputs)
{
    const uint32_t first = circuit_first_gate(circuit);
    bool *nodes = allocate(first + circuit->num_gates, sizeof *nodes);
    for (unsigned input = 0; input < circuit->ports.num_inputs; input++)
        nodes[input + 1] = table_input(table, row, input);
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        nodes[first + g] =
            gate_apply(gate.type, literal_value(nodes, gate.a), literal_value(nodes, gate.b)) & 1;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        outputs[output] = literal_value(nodes, circuit->outputs[output]);
    free(nodes);
}

void assert_right_on_table(const struct circuit *circuit, const struct table *table)
{
    struct error err;
    assert_true(circuit_validate(circuit, &err));
    struct score score;
    circuit_score(circuit, table, (struct number_format){0}, &score);
    assert_int_equal(score.wrong_rows, 0);
}

struct gate_set gate_set_of(const char *gates, const char *costs)
{
    struct gate_set set;
    struct error err;
    assert_true(gate_set_parse(&set, gates, costs, &err));
    return set;
}

void assert_message_has(const struct error *err, const char *part)
{
    if (!strstr(err->message, part))
        assert_string_equal(err->message, part);
}
