#include "core/clock.h"
#include "core/score.h"
#include "netlist/merging.h"
#include "twins.h"

static const struct merging_rules ample = {.conflicts = 1000, .most_work = UINT64_MAX};

static struct merging_effort merge(struct circuit *circuit, struct merging_rules rules)
{
    struct merging_effort effort;
    struct error err;
    assert_true(merge_equal_gates(circuit, &rules, NULL, &effort));
    assert_true(circuit_validate(circuit, &err));
    return effort;
}

/* The source and a disguise of it, side by side. */
static struct circuit doubled(const struct circuit *source, uint64_t *seed)
{
    const unsigned outputs = source->ports.num_outputs;
    struct circuit circuit = circuit_new(source->ports.num_inputs, 2 * outputs);
    for (uint32_t g = 0; g < source->num_gates; g++)
        circuit_add(&circuit, source->gates[g].type, source->gates[g].a, source->gates[g].b);
    for (unsigned output = 0; output < outputs; output++)
        circuit.outputs[output] = source->outputs[output];
    append_disguised(&circuit, source, seed, circuit.outputs + outputs);
    return circuit;
}

static struct circuit random_doubled(uint64_t *seed, unsigned inputs)
{
    struct circuit mixed = random_circuit(seed, inputs, 12, 200);
    struct circuit source = circuit_lower(&mixed, random_below(seed, 2));
    const struct circuit circuit = doubled(&source, seed);
    circuit_free(&mixed);
    circuit_free(&source);
    return circuit;
}

static struct circuit doubled_product(void)
{
    uint64_t seed = 5;
    struct circuit source = product_circuit(16, false);
    const struct circuit circuit = doubled(&source, &seed);
    circuit_free(&source);
    return circuit;
}

static unsigned twin_outputs(const struct circuit *circuit)
{
    const unsigned half = circuit->ports.num_outputs / 2;
    unsigned twins = 0;
    for (unsigned output = 0; output < half; output++)
        twins += circuit->outputs[output] == circuit->outputs[half + output];
    return twins;
}

/* With every node as an output, no two columns of the table are equal or opposite. */
static void assert_all_nodes_differ(const struct circuit *circuit)
{
    const uint32_t nodes = circuit_first_gate(circuit) + circuit->num_gates;
    uint32_t literals[MAX_OUTPUTS];
    struct circuit opened = *circuit;
    opened.outputs = literals;
    opened.ports.num_outputs = nodes < MAX_OUTPUTS ? nodes : MAX_OUTPUTS;
    for (uint32_t node = 0; node < opened.ports.num_outputs; node++)
        literals[node] = 2 * node;
    struct table table = table_of(&opened);
    for (unsigned a = 0; a < opened.ports.num_outputs; a++)
        for (unsigned b = 0; b < a; b++) {
            const bool opposite = table_get(&table, 0, a) != table_get(&table, 0, b);
            size_t row = 0;
            while (row < table.num_rows &&
                   (table_get(&table, row, a) != table_get(&table, row, b)) == opposite)
                row++;
            assert_true(row < table.num_rows);
        }
    table_free(&table);
}

static void merges_all_equal_gates_and_keeps_the_function(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 1; round < 24; round++) {
        struct circuit circuit = random_doubled(&seed, (unsigned)round % 12);
        struct table table = table_of(&circuit);
        assert_int_equal(merge(&circuit, ample).undecided, 0);
        assert_right_on_table(&circuit, &table);
        assert_int_equal(twin_outputs(&circuit), 12);
        assert_all_nodes_differ(&circuit);
        table_free(&table);
        circuit_free(&circuit);
    }
}

static void repeats_itself_and_keeps_the_names(void **state)
{
    (void)state;
    uint64_t seed = 2;
    struct circuit circuit = random_doubled(&seed, 40), again = circuit_copy(&circuit);
    struct table table = listed_table_of(&seed, &circuit, 500);
    ports_set_name(&circuit.ports, 3, "three");
    assert_int_equal(merge(&circuit, ample).work, merge(&again, ample).work);
    assert_true(circuit_same_gates(&circuit, &again));
    assert_string_equal(ports_name(&circuit.ports, 3), "three");
    assert_right_on_table(&circuit, &table);
    table_free(&table);
    circuit_free(&circuit);
    circuit_free(&again);
}

/* The parity of 32 inputs as a chain, and then as a tree. */
static struct circuit chain_and_tree(void)
{
    struct circuit circuit = circuit_new(32, 2);
    uint32_t tree[63];
    for (unsigned input = 0; input < 32; input++) {
        tree[input] = input_literal(input);
        circuit.outputs[0] = circuit_xor(&circuit, circuit.outputs[0], tree[input]);
    }
    for (size_t gate = 0; gate < 31; gate++)
        tree[32 + gate] = circuit_xor(&circuit, tree[2 * gate], tree[2 * gate + 1]);
    circuit.outputs[1] = tree[62];
    return circuit;
}

static unsigned depth_of_output(const struct circuit *circuit, unsigned output)
{
    struct circuit cone = *circuit;
    cone.outputs += output;
    cone.ports.num_outputs = 1;
    return circuit_depth(&cone, false);
}

static void keeps_depth_only_if_asked(void **state)
{
    (void)state;
    struct merging_rules rules = ample;
    struct circuit smallest = chain_and_tree(), shallow = chain_and_tree();
    merge(&smallest, rules);
    assert_int_equal(smallest.num_gates, 31);
    assert_int_equal(depth_of_output(&smallest, 1), 31);
    rules.keep_depth = true;
    merge(&shallow, rules);
    assert_int_equal(depth_of_output(&shallow, 1), 5);
    circuit_free(&smallest);
    circuit_free(&shallow);
    for (uint64_t round = 0, seed = 3; round < 10; round++) {
        struct circuit before = random_doubled(&seed, 7), after = circuit_copy(&before);
        assert_true(merge(&after, rules).proved > 0);
        for (unsigned output = 0; output < before.ports.num_outputs; output++)
            assert_true(depth_of_output(&after, output) <= depth_of_output(&before, output));
        circuit_free(&before);
        circuit_free(&after);
    }
}

static void stops_at_the_limit_of_work(void **state)
{
    (void)state;
    struct circuit whole = doubled_product(), part = doubled_product();
    const uint32_t gates = whole.num_gates;
    const struct merging_effort all = merge(&whole, ample);
    assert_int_equal(all.reached_gate, gates);
    assert_int_equal(twin_outputs(&whole), 16);
    struct merging_rules rules = ample;
    rules.most_work = all.work / 2;
    const struct merging_effort some = merge(&part, rules);
    assert_in_range(some.reached_gate, 1, gates - 1);
    assert_in_range(some.proved, 1, all.proved - 1);
    assert_true(some.work < all.work);
    assert_true(part.num_gates > whole.num_gates);
    circuit_free(&whole);
    circuit_free(&part);
}

static void leaves_the_gates_before_the_first(void **state)
{
    (void)state;
    struct circuit circuit = doubled_product(), source = product_circuit(16, false);
    struct merging_rules rules = ample;
    rules.first_gate = circuit.num_gates;
    assert_int_equal(merge(&circuit, rules).proved, 0);
    assert_true(twin_outputs(&circuit) < 4);
    rules.first_gate = source.num_gates;
    merge(&circuit, rules);
    assert_int_equal(twin_outputs(&circuit), 16);
    assert_int_equal(circuit.num_gates, source.num_gates);
    circuit_free(&circuit);
    circuit_free(&source);
}

static void keeps_a_gate_that_is_almost_constant(void **state)
{
    (void)state;
    for (int conflicts = 0; conflicts <= 100; conflicts += 100) {
        struct circuit circuit = circuit_new(200, 1);
        circuit.outputs[0] = add_needle(&circuit, 200);
        const uint32_t gates = circuit.num_gates;
        const struct merging_effort effort = merge(
            &circuit, (struct merging_rules){.conflicts = conflicts, .most_work = UINT64_MAX});
        assert_true(conflicts ? effort.refuted : effort.undecided);
        assert_int_equal(circuit.num_gates, gates);
        circuit_free(&circuit);
    }
}

static void changes_nothing_after_the_deadline(void **state)
{
    (void)state;
    struct circuit circuit = doubled_product(), before = circuit_copy(&circuit);
    struct deadline deadline = NO_DEADLINE;
    struct merging_effort effort;
    deadline_hasten(&deadline, clock_seconds() - 1);
    assert_false(merge_equal_gates(&circuit, &ample, &deadline, &effort));
    assert_true(circuit_same_gates(&circuit, &before));
    circuit_free(&circuit);
    circuit_free(&before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merges_all_equal_gates_and_keeps_the_function),
        cmocka_unit_test(repeats_itself_and_keeps_the_names),
        cmocka_unit_test(keeps_depth_only_if_asked),
        cmocka_unit_test(stops_at_the_limit_of_work),
        cmocka_unit_test(leaves_the_gates_before_the_first),
        cmocka_unit_test(keeps_a_gate_that_is_almost_constant),
        cmocka_unit_test(changes_nothing_after_the_deadline)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
