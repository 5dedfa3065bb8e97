#include "netlist/patterns/sweep.h"
#include "netlist/timing.h"
#include "netlists.h"
#include "twins.h"

#include <stdlib.h>

enum { GATE_COST = 1000 };

/* So few patterns that many proposals are wrong, and the solver has to refute them. */
static struct pattern_rules brief_rules(bool with_xor)
{
    return (struct pattern_rules){.and_cost = GATE_COST,
                                  .xor_cost = with_xor ? GATE_COST : 0,
                                  .first_temperature = GATE_COST / 3,
                                  .last_temperature = GATE_COST / 10,
                                  .words = 4,
                                  .divisors = 60,
                                  .readers = 50,
                                  .conflicts = 100,
                                  .refutations = 4,
                                  .work = 500000};
}

static struct circuit swept(const struct circuit *part, const uint32_t *times,
                            struct pattern_rules rules, uint64_t *seed)
{
    uint64_t moves = 0;
    const struct circuit result =
        sweep_on_patterns(part, times, &rules, random_stream(seed), NULL, &moves);
    assert_true(moves > 0);
    assert_true(result.num_gates <= part->num_gates);
    if (!rules.xor_cost)
        assert_int_equal(netlist_price(&result, 0, 1), 0);
    return result;
}

static void keeps_the_function_however_little_is_proved(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned trial = 0; trial < 12; trial++) {
        struct pattern_rules rules = brief_rules(trial & 1);
        rules.conflicts = trial & 2 ? 1 : 100;
        rules.readers = trial / 4 * 8;
        struct circuit part = random_netlist(&seed, 14, 200, trial & 1);
        struct circuit result = swept(&part, NULL, rules, &seed);
        assert_same_function(&result, &part);
        assert_true(result.num_gates < part.num_gates);
        circuit_free(&result);
        circuit_free(&part);
    }
}

/* Inputs arrive at random levels, and each output is due just when it is ready. */
static void keeps_the_time_of_each_output(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (unsigned trial = 0; trial < 12; trial++) {
        struct circuit part = random_netlist(&seed, 12, 150, trial & 1);
        const uint32_t first = circuit_first_gate(&part);
        uint32_t *times = all_due_at(&part, 0);
        for (uint32_t node = 1; node < first; node++)
            times[node] = random_below(&seed, 1 + trial);
        uint32_t *before = node_levels(&part, times);
        for (unsigned output = 0; output < part.ports.num_outputs; output++)
            times[first + output] = before[part.outputs[output] / 2];
        struct circuit result = swept(&part, times, brief_rules(trial & 1), &seed);
        uint32_t *after = node_levels(&result, times);
        for (unsigned output = 0; output < part.ports.num_outputs; output++)
            assert_true(after[result.outputs[output] / 2] <= times[first + output]);
        assert_same_function(&result, &part);
        assert_true(result.num_gates < part.num_gates);
        free(after);
        free(before);
        free(times);
        circuit_free(&result);
        circuit_free(&part);
    }
}

static void assert_shrinks_to(struct circuit part, bool with_xor, uint32_t gates)
{
    uint64_t seed = 3;
    struct circuit result = swept(&part, NULL, brief_rules(with_xor), &seed);
    assert_same_function(&result, &part);
    assert_int_equal(result.num_gates, gates);
    circuit_free(&result);
    circuit_free(&part);
}

/* In ((a | b) & c) & (~a & d), the OR may be b, though no two nodes are equal. */
static void removes_a_gate_whose_effect_is_never_seen(void **state)
{
    (void)state;
    const uint32_t a = input_literal(0);
    struct circuit part = circuit_new(4, 1);
    const uint32_t left =
        circuit_and(&part, circuit_or(&part, a, input_literal(1)), input_literal(2));
    part.outputs[0] = circuit_and(&part, left, circuit_and(&part, a ^ 1, input_literal(3)));
    assert_shrinks_to(part, false, 3);
}

static void makes_an_xor_only_if_it_may(void **state)
{
    (void)state;
    struct circuit one_gate = circuit_new(2, 1);
    one_gate.outputs[0] = circuit_xor(&one_gate, input_literal(0), input_literal(1));
    assert_shrinks_to(circuit_lower(&one_gate, false), true, 1);
    assert_shrinks_to(circuit_lower(&one_gate, false), false, 3);
    circuit_free(&one_gate);
}

static void keeps_a_gate_that_matters_on_one_row(void **state)
{
    (void)state;
    enum { INPUTS = 32 };
    uint64_t seed = 4;
    struct circuit part = circuit_new(INPUTS, 1);
    part.outputs[0] = add_needle(&part, INPUTS);
    struct table needle = listed_table_of(&seed, &part, 1);
    for (unsigned input = 0; input < INPUTS; input++)
        table_set_input(&needle, 0, input, needle_bit(input));
    table_set(&needle, 0, 0, VALUE_1);
    struct circuit result = swept(&part, NULL, brief_rules(true), &seed);
    assert_right_on_table(&result, &needle);
    table_free(&needle);
    circuit_free(&result);
    circuit_free(&part);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_function_however_little_is_proved),
        cmocka_unit_test(keeps_the_time_of_each_output),
        cmocka_unit_test(removes_a_gate_whose_effect_is_never_seen),
        cmocka_unit_test(makes_an_xor_only_if_it_may),
        cmocka_unit_test(keeps_a_gate_that_matters_on_one_row)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
