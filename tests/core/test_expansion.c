#include "specimens.h"

#include "core/score.h"
#include "starts/constructions.h"

#include <string.h>

enum { ROOMY = 32000 };

enum expansion_style { EXPANSION_SHANNON, EXPANSION_DAVIO };

/* False if the construction does not apply, or gives up. */
static bool construct(const char *name, const struct start_request *request,
                      struct circuit *circuit)
{
    const struct construction *construction = constructions;
    while (strcmp(construction->name, name) != 0)
        construction++;
    return construction->applies(request->table, request->goal) &&
           construction->build(request, circuit);
}

/* The expansion or, if that is smaller or all there is, the trees. */
static struct circuit expansion_of(const struct table *table, enum expansion_style style,
                                   bool use_xor, uint64_t seed)
{
    const struct goal goal = {.gates = gate_set_of(use_xor ? "xaig" : "aig", NULL)};
    const struct start_request request = {table, &goal, seed, .most_gates = ROOMY};
    struct circuit circuit = {0}, trees;
    const bool expanded =
        construct(style == EXPANSION_DAVIO ? "davio" : "shannon", &request, &circuit);
    if (construct("trees", &request, &trees)) {
        circuit_sweep(&trees);
        const bool wins = !expanded || trees.num_gates < circuit.num_gates;
        circuit_free(wins ? &circuit : &trees);
        circuit = wins ? trees : circuit;
    }
    assert_non_null(circuit.outputs);
    for (uint32_t g = 0; g < circuit.num_gates; g++)
        assert_true(circuit.gates[g].type == GATE_AND ||
                    (use_xor && circuit.gates[g].type == GATE_XOR));
    return circuit;
}

static uint32_t gates_for(const struct table *table, enum expansion_style style, bool use_xor)
{
    struct circuit circuit = expansion_of(table, style, use_xor, 1);
    assert_right_on_table(&circuit, table);
    const uint32_t gates = circuit.num_gates;
    circuit_free(&circuit);
    return gates;
}

static struct table noise(uint64_t *seed, unsigned inputs, unsigned outputs)
{
    struct table table;
    struct error err;
    assert_true(table_init_full(&table, inputs, outputs, &err));
    for (unsigned output = 0; output < outputs; output++)
        for (size_t row = 0; row < table.num_rows; row++)
            table_set(&table, row, output, random_below(seed, 2));
    return table;
}

static void is_right_on_every_kind_of_table(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned round = 0; round < 66; round++) {
        const unsigned inputs = round % 11, outputs = 1 + round % 4;
        struct circuit source = random_circuit(&seed, round % 15 ? inputs : 3 * round, outputs, 90);
        struct table table = round % 3 == 0   ? listed_table_of(&seed, &source, round * round / 4)
                             : round % 3 == 1 ? table_of(&source)
                                              : noise(&seed, inputs % 9, outputs);
        free_some_values(&seed, &table, round % 2 ? 0 : random_below(&seed, 101));
        gates_for(&table, random_below(&seed, 2), random_below(&seed, 2));
        circuit_free(&source);
        table_free(&table);
    }
}

/* All of one operand's bits come first, which is the worst order for a diagram. */
static struct table adder(unsigned bits)
{
    struct circuit circuit = circuit_new(2 * bits, bits + 1);
    uint32_t carry = 0;
    for (unsigned bit = 0; bit < bits; bit++) {
        const uint32_t a = input_literal(bit), b = input_literal(bits + bit);
        const uint32_t one = circuit_xor(&circuit, a, b), both = circuit_and(&circuit, a, b);
        circuit.outputs[bit] = circuit_xor(&circuit, one, carry);
        carry = circuit_or(&circuit, both, circuit_and(&circuit, one, carry));
    }
    circuit.outputs[bits] = carry;
    struct table table = table_of(&circuit);
    circuit_free(&circuit);
    return table;
}

static void finds_a_good_order(void **state)
{
    (void)state;
    struct table table = adder(9);
    assert_in_range(gates_for(&table, EXPANSION_SHANNON, true), 1, 7 * 9);
    assert_in_range(gates_for(&table, EXPANSION_DAVIO, true), 1, 7 * 9);
    assert_in_range(gates_for(&table, EXPANSION_SHANNON, false), 1, 11 * 9);
    table_free(&table);
}

static void uses_the_cheap_forms(void **state)
{
    (void)state;
    const struct {
        const char *columns[5];
        uint32_t with_xor, without;
    } cases[] = {
        {{"00000000", "11111111", "01010101", "11001100"}, 0, 0},
        {{"0-1-0--1", "--------"}, 0, 0},
        {{"00000001", "11111110", "00000001"}, 2, 2},
        {{"01101001"}, 2, 6},
        {{"00010111"}, 4, 4},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct table table = table_from_text(3, cases[i].columns);
        assert_int_equal(gates_for(&table, EXPANSION_SHANNON, true), cases[i].with_xor);
        assert_int_equal(gates_for(&table, EXPANSION_SHANNON, false), cases[i].without);
        table_free(&table);
    }
}

static void gains_from_davio_and_from_free_values(void **state)
{
    (void)state;
    uint64_t seed = 2;
    struct table table = noise(&seed, 9, 1);
    const uint32_t plain = gates_for(&table, EXPANSION_SHANNON, true);
    assert_in_range(gates_for(&table, EXPANSION_DAVIO, true), 1, plain * 9 / 10);
    free_some_values(&seed, &table, 60);
    assert_in_range(gates_for(&table, EXPANSION_SHANNON, true), 1, plain * 6 / 10);
    table_free(&table);
}

static void depends_on_the_seed_alone(void **state)
{
    (void)state;
    uint64_t seed = 3;
    struct table table = noise(&seed, 8, 3);
    struct circuit first = expansion_of(&table, EXPANSION_DAVIO, true, 5);
    struct circuit other = expansion_of(&table, EXPANSION_DAVIO, true, 6);
    struct circuit again = expansion_of(&table, EXPANSION_DAVIO, true, 5);
    assert_int_equal(first.num_gates, again.num_gates);
    assert_memory_equal(first.gates, again.gates, first.num_gates * sizeof *first.gates);
    assert_memory_not_equal(first.gates, other.gates, 100 * sizeof *first.gates);
    circuit_free(&first);
    circuit_free(&other);
    circuit_free(&again);
    table_free(&table);
}

static void gives_up_past_the_limit(void **state)
{
    (void)state;
    uint64_t seed = 4;
    struct circuit source = random_circuit(&seed, 40, 8, 3000), circuit;
    struct table tables[] = {noise(&seed, 14, 1), listed_table_of(&seed, &source, 2000)};
    for (unsigned i = 0; i < 2; i++) {
        const struct goal goal = {.gates = gate_set_of("xaig", NULL)};
        const struct start_request request = {tables + i, &goal, .most_gates = 100};
        assert_false(construct(i ? "trees" : "shannon", &request, &circuit));
        table_free(&tables[i]);
    }
    circuit_free(&source);
}

static void finds_the_few_inputs_that_matter_in_a_wide_list(void **state)
{
    (void)state;
    uint64_t seed = 5;
    struct circuit source = circuit_new(MAX_INPUTS, 2);
    source.outputs[0] = circuit_and(&source, input_literal(700), input_literal(63) ^ 1);
    source.outputs[1] = circuit_or(&source, source.outputs[0], input_literal(1023));
    struct table table = listed_table_of(&seed, &source, 3000);
    assert_in_range(gates_for(&table, EXPANSION_SHANNON, false), 2, 3);
    circuit_free(&source);
    table_free(&table);
}

/* Each row is listed three times, and one of the three has the wrong label. */
static void follows_the_majority(void **state)
{
    (void)state;
    enum { ROWS = 700 };
    uint64_t seed = 6;
    for (unsigned inputs = 6; inputs < 100; inputs += 60) {
        struct circuit source = random_circuit(&seed, inputs, 2, 200);
        struct table clean = listed_table_of(&seed, &source, ROWS), noisy;
        uint32_t rows[3 * ROWS];
        for (uint32_t row = 0; row < 3 * ROWS; row++)
            rows[row] = row / 3;
        struct error err;
        assert_true(table_select_rows(&noisy, &clean, rows, 3 * ROWS, &err));
        for (size_t row = 0; row < ROWS; row++)
            table_set(&noisy, 3 * row + row % 3, 0, !table_get(&clean, row, 0));
        struct circuit circuit = expansion_of(&noisy, EXPANSION_SHANNON, true, 1);
        assert_right_on_table(&circuit, &clean);
        circuit_free(&circuit);
        circuit_free(&source);
        table_free(&clean);
        table_free(&noisy);
    }
}

/* The gates of the coarse start, or -1 if there is none. */
static int coarse_gates(const struct table *table, struct number_format number, const char *bound)
{
    struct goal goal = {.gates = gate_set_of("xaig", NULL), .number = number};
    struct error err;
    assert_true(bounds_parse_error(&goal.bounds, bound, &err));
    const struct start_request request = {table, &goal, .most_gates = ROOMY};
    struct circuit circuit;
    if (!construct("coarse", &request, &circuit))
        return -1;
    assert_true(circuit_meets(&circuit, table, &goal, &err));
    const int gates = (int)circuit.num_gates;
    circuit_free(&circuit);
    return gates;
}

static void drops_the_inputs_that_a_bound_can_do_without(void **state)
{
    (void)state;
    const struct number_format plain = {0};
    struct table table = adder(5);
    assert_int_equal(coarse_gates(&table, plain, "wce=0"), -1);
    assert_int_equal(coarse_gates(&table, plain, "rate=0.9"), -1);
    assert_in_range(coarse_gates(&table, plain, "wce=1"), 1, 17);
    assert_in_range(coarse_gates(&table, plain, "wce=7"), 1, 7);
    assert_in_range(coarse_gates(&table, plain, "mae=1.25"), 1, 12);
    assert_int_equal(coarse_gates(&table, plain, "wce=31"), 0);
    table_free(&table);
    uint64_t seed = 7;
    for (unsigned round = 0; round < 8; round++) {
        table = noise(&seed, 3, 4);
        for (unsigned output = 0; output < 4; output++)
            table_set(&table, round, output, VALUE_FREE);
        const struct number_format number = {round & 1, round & 2};
        assert_true(coarse_gates(&table, number, round & 4 ? "wce=7" : "mae=4") >= 0);
        table_free(&table);
    }
}

static unsigned depth_when_flattened(const struct circuit *circuit, const struct table *table,
                                     bool use_xor, unsigned depth)
{
    const struct goal goal = {.gates = gate_set_of(use_xor ? "xaig" : "aig", NULL),
                              .bounds.max_depth = depth};
    const struct start_request request = {table, &goal, .earlier = &circuit, .num_earlier = 1};
    struct circuit flat;
    assert_true(construct("shallow", &request, &flat));
    assert_right_on_table(&flat, table);
    const struct circuit_size size = circuit_measure(&flat, &goal.gates);
    assert_true(size.in_set);
    circuit_free(&flat);
    return size.depth;
}

static void flattens_without_changing_the_function(void **state)
{
    (void)state;
    uint64_t seed = 8;
    for (unsigned round = 0; round < 24; round++) {
        struct circuit circuit = random_circuit(&seed, round % 12, 4, 80);
        struct table table = table_of(&circuit);
        struct circuit lowered = circuit_lower(&circuit, round % 2);
        assert_true(depth_when_flattened(&circuit, &table, round % 2, 1 + round % 5) <=
                    circuit_depth(&lowered, false));
        circuit_free(&lowered);
        circuit_free(&circuit);
        table_free(&table);
    }
    struct table table = adder(8);
    struct circuit chain = expansion_of(&table, EXPANSION_DAVIO, true, 1);
    assert_in_range(circuit_depth(&chain, false), 15, 30);
    assert_in_range(depth_when_flattened(&chain, &table, true, 9), 1, 9);
    circuit_free(&chain);
    table_free(&table);
}

static void expands_narrow_outputs_one_by_one(void **state)
{
    (void)state;
    struct circuit source = circuit_new(18, 3), circuit = {0};
    source.outputs[0] = circuit_and(&source, input_literal(17), input_literal(2) ^ 1);
    source.outputs[1] = circuit_xor(
        &source, circuit_or(&source, input_literal(6), input_literal(11)), input_literal(9));
    source.outputs[2] = 1;
    struct table table = table_of(&source);
    const struct goal goal = {.gates = gate_set_of("xaig", NULL)};
    const struct start_request request = {&table, &goal, .most_gates = ROOMY};
    struct error err;
    assert_true(construct("cones", &request, &circuit));
    assert_true(circuit_meets(&circuit, &table, &goal, &err));
    assert_int_equal(circuit.num_gates, 3);
    circuit_free(&circuit);
    table_set(&table, 12345, 2, VALUE_0);
    assert_false(construct("cones", &request, &circuit));
    circuit_free(&source);
    table_free(&table);
}

static void constructions_have_numbers_of_their_own(void **state)
{
    (void)state;
    uint64_t taken = 1 << 0 | 1 << 1 | 1 << 4;
    for (unsigned i = 0; i < num_constructions; i++) {
        assert_false(taken >> constructions[i].number & 1);
        assert_true(taken >> constructions[i].needs & 1);
        taken |= (uint64_t)1 << constructions[i].number;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_right_on_every_kind_of_table),
        cmocka_unit_test(finds_a_good_order),
        cmocka_unit_test(uses_the_cheap_forms),
        cmocka_unit_test(gains_from_davio_and_from_free_values),
        cmocka_unit_test(depends_on_the_seed_alone),
        cmocka_unit_test(gives_up_past_the_limit),
        cmocka_unit_test(finds_the_few_inputs_that_matter_in_a_wide_list),
        cmocka_unit_test(follows_the_majority),
        cmocka_unit_test(flattens_without_changing_the_function),
        cmocka_unit_test(drops_the_inputs_that_a_bound_can_do_without),
        cmocka_unit_test(expands_narrow_outputs_one_by_one),
        cmocka_unit_test(constructions_have_numbers_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
