#include "specimens.h"

#include "core/memory.h"
#include "core/score.h"
#include "starts/restricted/expressible.h"

static const char *const incomplete_sets[] = {
    "and", "or", "and,or", "not", "xor", "xnor", "xor,xnor", "xor,not", "xnor,not", "xor,xnor,not"};

/* Marks the functions of three inputs that the gates can reach from inputs and constants. */
static unsigned reachable_functions(const struct gate_set *set, bool reached[256])
{
    uint8_t found[256] = {0x00, 0xff, 0xaa, 0xcc, 0xf0};
    unsigned count = 5;
    for (unsigned function = 0; function < 256; function++)
        reached[function] = false;
    for (unsigned i = 0; i < count; i++)
        reached[found[i]] = true;
    for (unsigned i = 0; i < count && count < 256; i++) {
        for (unsigned k = 0; k < 2 * (i + 1) * NUM_GATE_TYPES; k++) {
            const enum gate_type type = k / 2 % NUM_GATE_TYPES;
            const uint8_t pair[2] = {found[i], found[k / 2 / NUM_GATE_TYPES]};
            const uint8_t function = gate_apply(type, pair[k % 2], pair[1 - k % 2]);
            if (set->has[type] && !reached[function]) {
                reached[function] = true;
                found[count++] = function;
            }
        }
    }
    return count;
}

static void knows_which_sets_are_complete(void **state)
{
    (void)state;
    for (unsigned types = 1; types < 1U << NUM_GATE_TYPES; types++) {
        struct gate_set set = {0};
        for (enum gate_type type = GATE_AND; type < NUM_GATE_TYPES; type++)
            set.has[type] = types >> type & 1;
        bool reached[256];
        assert_int_equal(gate_set_is_complete(&set), reachable_functions(&set, reached) == 256);
    }
    const struct gate_set aig = gate_set_of("aig", NULL);
    assert_true(gate_set_is_complete(&aig));
}

/* The number of gates, or -1 for a refusal. */
static int express(const struct table *table, const char *gates, struct error *err)
{
    const struct goal goal = {.gates = gate_set_of(gates, NULL)};
    struct circuit circuit;
    const struct start_request request = {table, &goal, .why_not = err};
    if (!build_restricted(&request, &circuit)) {
        assert_int_equal(err->kind, ERROR_INPUT);
        return -1;
    }
    assert_true(circuit_validate(&circuit, err) && circuit_meets(&circuit, table, &goal, err));
    const int count = (int)circuit.num_gates;
    circuit_free(&circuit);
    return count;
}

static void decides_every_partial_table_of_three_inputs(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(incomplete_sets); i++) {
        const struct gate_set set = gate_set_of(incomplete_sets[i], NULL);
        bool reached[256];
        reachable_functions(&set, reached);
        struct table table = table_from_text(3, (const char *[]){"--------", NULL});
        for (unsigned both = 0; both < 1U << 16; both++) {
            const unsigned values = both & 0xff, specified = both >> 8;
            if (values & ~specified)
                continue;
            table.values[0] = values;
            table.specified[0] = specified;
            bool possible = false;
            for (unsigned function = 0; function < 256; function++)
                possible |= reached[function] && (function & specified) == values;
            struct error err;
            assert_int_equal(express(&table, incomplete_sets[i], &err) >= 0, possible);
        }
        table_free(&table);
    }
}

static struct circuit circuit_in_set(uint64_t *seed, const char *gates, unsigned inputs)
{
    const struct gate_set set = gate_set_of(gates, NULL);
    struct circuit circuit = random_circuit(seed, inputs, 3, 2 * inputs);
    for (uint32_t g = 0; g < circuit.num_gates; g++) {
        struct gate *gate = &circuit.gates[g];
        while (!set.has[gate->type])
            gate->type = random_below(seed, NUM_GATE_TYPES);
        *gate = (struct gate){gate->a & ~1U, gate->b & ~1U, gate->type};
    }
    for (unsigned output = 0; output < 3; output++)
        circuit.outputs[output] &= ~1U;
    return circuit;
}

static void expresses_what_its_own_gates_computed(void **state)
{
    (void)state;
    const unsigned widths[] = {7, 12, 11, 70, MAX_INPUTS};
    uint64_t seed = 1;
    for (size_t round = 0; round < COUNT_OF(widths) * COUNT_OF(incomplete_sets); round++) {
        const char *gates = incomplete_sets[round % COUNT_OF(incomplete_sets)];
        const size_t kind = round / COUNT_OF(incomplete_sets) % COUNT_OF(widths);
        struct circuit source = circuit_in_set(&seed, gates, widths[kind]);
        struct table table = kind < 2 ? table_of(&source) : listed_table_of(&seed, &source, 700);
        free_some_values(&seed, &table, random_below(&seed, 3) * 30);
        struct error err;
        assert_true(express(&table, gates, &err) >= 0);
        circuit_free(&source);
        table_free(&table);
    }
}

static void gives_a_witness(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {"and,or", "0110", "from 1 on row 1 (inputs 10) to 0 on row 3 (inputs 11)"},
        {"and", "0111", "not an AND of inputs: it is 0 on row 0 (inputs 00)"},
        {"or", "0001", "not an OR of inputs: it is 1 on row 3 (inputs 11)"},
        {"xor,not", "1000", "rows 0 (inputs 00), 1 (inputs 10), 2 (inputs 01), 3 (inputs 11)"},
        {"not", "0110", "an inverted input"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct table table = table_from_text(2, (const char *[]){"0101", cases[i][1], NULL});
        ports_set_name(&table.ports, 3, "sum");
        struct error err;
        assert_int_equal(express(&table, cases[i][0], &err), -1);
        assert_message_has(&err, "cannot express output 'sum'");
        assert_message_has(&err, cases[i][2]);
        table_free(&table);
    }
}

static void shares_cofactors_of_a_monotone_table(void **state)
{
    (void)state;
    struct circuit pairs = circuit_new(16, 1);
    for (unsigned i = 0; i < 8; i++)
        pairs.outputs[0] = circuit_or(&pairs, pairs.outputs[0],
                                      circuit_and(&pairs, input_literal(i), input_literal(i + 8)));
    struct table table = table_of(&pairs);
    struct error err;
    assert_in_range(express(&table, "and,or", &err), 15, 22);
    circuit_free(&pairs);
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_which_sets_are_complete),
        cmocka_unit_test(decides_every_partial_table_of_three_inputs),
        cmocka_unit_test(expresses_what_its_own_gates_computed),
        cmocka_unit_test(gives_a_witness),
        cmocka_unit_test(shares_cofactors_of_a_monotone_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
