#include "specimens.h"

#include "core/lower_bound.h"
#include "core/memory.h"

static void known_functions_get_their_bounds(void **state)
{
    (void)state;
    static const struct { /* NOLINT(clang-analyzer-optin.performance.Padding) */
        unsigned inputs;
        const char *columns[4], *gates;
        unsigned bound;
    } cases[] = {{2, {"0110"}, "xaig", 1},
                 {2, {"0110"}, "aig", 3},
                 {2, {"011-"}, "aig", 1},
                 {2, {"0101", "1111"}, "aig", 0},
                 {2, {"0001", "1110", "0110"}, "xaig", 2},
                 {3, {"01101001"}, "nand", 6},
                 {3, {"01101001", "00010111"}, "xaig", 3},
                 {3, {"01101001", "00010111"}, "lut3", 2},
                 {3, {"0------1"}, "xaig", 0},
                 {4, {"0000000000000001"}, "and,not,mux", 2}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        struct table table = table_from_text(cases[n].inputs, cases[n].columns);
        struct goal goal = {.gates = gate_set_of(cases[n].gates, NULL)};
        assert_int_equal(lower_bound_gates(&table, &goal), cases[n].bound);
        gate_set_free(&goal.gates);
        table_free(&table);
    }
}

static void no_circuit_is_below_the_bound(void **state)
{
    (void)state;
    uint64_t seed = 1;
    unsigned tight = 0;
    for (unsigned trial = 0; trial < 4000; trial++) {
        struct circuit any = random_circuit(&seed, 2 + trial % 8, 1 + trial % 3, 1 + trial % 11);
        struct circuit circuit = circuit_lower(&any, trial & 8);
        struct table table = table_of(&circuit);
        free_some_values(&seed, &table, trial % 5 ? 0 : 20);
        const struct goal goal = {.gates = gate_set_of_nodes(trial & 8)};
        const unsigned bound = lower_bound_gates(&table, &goal);
        assert_true(bound <= circuit.num_gates);
        assert_int_equal(meets_lower_bound(circuit_measure(&circuit, &goal.gates), &table, &goal),
                         bound == circuit.num_gates);
        tight += bound > 1 && bound == circuit.num_gates;
        table_free(&table);
        circuit_free(&circuit);
        circuit_free(&any);
    }
    assert_true(tight > 50);
}

static void a_dear_gate_and_allowed_error_meet_no_bound(void **state)
{
    (void)state;
    struct table table = table_from_text(2, (const char *[]){"0110", NULL});
    struct goal goal = {.gates = gate_set_of("xaig", "xor=4")};
    assert_false(meets_lower_bound((struct circuit_size){.gates = 1, .cost = 4000}, &table, &goal));
    struct error err;
    assert_true(bounds_parse_error(&goal.bounds, "rate=0.5", &err));
    assert_int_equal(lower_bound_gates(&table, &goal), 0);
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_functions_get_their_bounds),
        cmocka_unit_test(no_circuit_is_below_the_bound),
        cmocka_unit_test(a_dear_gate_and_allowed_error_meet_no_bound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
