#include "tests/core/specimens.h"

#include "io/builtins.h"
#include "run/spot_check.h"

static bool passes(const struct circuit *circuit, const struct circuit *netlist, const char *gates,
                   unsigned max_depth)
{
    struct goal goal = {.bounds.max_depth = max_depth};
    struct score score;
    struct error err;
    assert_true(gate_set_parse(&goal.gates, gates, NULL, &err));
    return spot_check(circuit, netlist, &goal, &score, &err);
}

static void function_gates_and_depth_are_checked(void **state)
{
    (void)state;
    struct design design = {0};
    struct error err;
    assert_true(builtin_build(&design, "adder:100", &err));
    struct circuit adder = design.circuit;
    struct circuit lowered = circuit_lower(&adder, false);
    const unsigned depth = circuit_depth(&lowered, false);
    assert_true(passes(&lowered, &adder, "aig", depth));
    assert_false(passes(&lowered, &adder, "aig", depth - 1));
    assert_false(passes(&adder, &adder, "aig", 0));
    lowered.gates[lowered.num_gates / 2].a ^= 1;
    assert_false(passes(&lowered, &adder, "aig", 0));
    circuit_free(&lowered);
    circuit_free(&adder);
}

/* Even patterns would never make it 1. */
static void a_wide_and_is_told_from_0(void **state)
{
    (void)state;
    enum { INPUTS = 32 };
    struct circuit all = circuit_new(INPUTS, 1), zero = circuit_new(INPUTS, 1);
    all.outputs[0] = 1;
    for (unsigned input = 0; input < INPUTS; input++)
        all.outputs[0] = circuit_and(&all, all.outputs[0], input_literal(input));
    assert_false(passes(&zero, &all, "aig", 0));
    circuit_free(&all);
    circuit_free(&zero);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(function_gates_and_depth_are_checked),
                                       cmocka_unit_test(a_wide_and_is_told_from_0)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
