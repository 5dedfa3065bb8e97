#include "specimens.h"

#include "core/map.h"

static void keeps_the_function(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned round = 0; round < 400; round++) {
        const bool keep_xor = round % 2;
        struct circuit circuit = random_circuit(&seed, round % 9, 1 + round % 5, round / 4);
        struct table table = table_of(&circuit);
        struct circuit lowered = circuit_lower(&circuit, keep_xor);
        assert_right_on_table(&lowered, &table);
        for (uint32_t g = 0; g < lowered.num_gates; g++) {
            const struct gate gate = lowered.gates[g];
            assert_true(gate.type == GATE_AND || (keep_xor && gate.type == GATE_XOR));
            assert_true(gate.a > 1 && gate.b > 1 && gate.a / 2 != gate.b / 2);
        }
        circuit_free(&lowered);
        circuit_free(&circuit);
        table_free(&table);
    }
}

static void shares_equal_gates_and_keeps_names(void **state)
{
    (void)state;
    const uint32_t a = input_literal(0), b = input_literal(1);
    struct circuit circuit = circuit_new(2, 4);
    ports_set_name(&circuit.ports, 5, "carry");
    circuit_add(&circuit, GATE_ORN, a, b);
    circuit.outputs[0] = circuit_add(&circuit, GATE_XOR, a, b);
    circuit.outputs[1] = circuit_add(&circuit, GATE_XNOR, b, a ^ 1);
    circuit.outputs[2] = circuit_add(&circuit, GATE_NAND, b, a);
    circuit.outputs[3] = circuit_add(&circuit, GATE_NOR, a ^ 1, b ^ 1);
    for (unsigned keep_xor = 0; keep_xor < 2; keep_xor++) {
        struct circuit lowered = circuit_lower(&circuit, keep_xor);
        assert_int_equal(lowered.num_gates, keep_xor ? 2 : 3);
        assert_int_equal(lowered.outputs[0], lowered.outputs[1]);
        assert_int_equal(lowered.outputs[2], lowered.outputs[3] ^ 1);
        assert_string_equal(ports_name(&lowered.ports, 5), "carry");
        circuit_free(&lowered);
    }
    circuit_free(&circuit);
}

static void map_keeps_the_first_value_as_it_grows(void **state)
{
    (void)state;
    struct map map = {0};
    for (uint32_t key = 0; key < 5000; key++) {
        assert_int_equal(map_get(&map, pair_key(key, 0)), MAP_ABSENT);
        assert_int_equal(map_intern(&map, pair_key(key, 0), key), key);
    }
    for (uint32_t key = 0; key < 5000; key++)
        assert_int_equal(map_intern(&map, pair_key(key, 0), 7), key);
    assert_int_equal(map.size, 5000);
    map_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_function),
        cmocka_unit_test(shares_equal_gates_and_keeps_names),
        cmocka_unit_test(map_keeps_the_first_value_as_it_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
