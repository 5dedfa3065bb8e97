#include "netlist/regrouping/regrouping.h"
#include "netlists.h"

#include <stdlib.h>

static uint32_t chain(struct circuit *circuit, enum gate_type type, const char *inputs)
{
    uint32_t literal = input_literal((unsigned)(*inputs - 'a'));
    while (*++inputs)
        literal = circuit_add(circuit, type, literal, input_literal((unsigned)(*inputs - 'a')));
    return literal;
}

static void a_common_pair_is_joined_once(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned trial = 0; trial < 20; trial++) {
        const enum gate_type type = trial & 1 ? GATE_XOR : GATE_AND;
        struct circuit netlist = circuit_new(5, 3);
        netlist.outputs[0] = chain(&netlist, type, "acb");
        netlist.outputs[1] = chain(&netlist, type, "bda");
        netlist.outputs[2] = chain(&netlist, type, "eab");
        struct circuit regrouped = regroup(&netlist, NULL, 0, random_stream(&seed));
        assert_same_function(&regrouped, &netlist);
        assert_int_equal(regrouped.num_gates, 4);
        circuit_free(&regrouped);
        circuit_free(&netlist);
    }
}

static void a_chain_is_flattened_under_a_bound(void **state)
{
    (void)state;
    uint64_t seed = 2;
    struct circuit netlist = circuit_new(8, 1);
    netlist.outputs[0] = chain(&netlist, GATE_AND, "abcdefgh");
    uint32_t *bound = all_due_at(&netlist, 7);
    struct circuit regrouped = regroup(&netlist, bound, 0, random_stream(&seed));
    assert_same_function(&regrouped, &netlist);
    assert_int_equal(circuit_depth(&regrouped, false), 3);
    circuit_free(&regrouped);
    circuit_free(&netlist);
    free(bound);
}

static void function_size_and_depth_are_kept(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (unsigned trial = 0; trial < 80; trial++) {
        struct circuit netlist = random_netlist(&seed, 10, 300, trial & 1);
        const unsigned depth = circuit_depth(&netlist, false);
        const uint32_t dissolved = trial & 4 ? 256 : 0;
        uint32_t *bound = trial & 2 ? all_due_at(&netlist, depth) : NULL;
        struct circuit regrouped = regroup(&netlist, bound, dissolved, random_stream(&seed));
        assert_same_function(&regrouped, &netlist);
        assert_true(dissolved || regrouped.num_gates <= netlist.num_gates);
        assert_true(!bound || circuit_depth(&regrouped, false) <= depth);
        circuit_free(&regrouped);
        circuit_free(&netlist);
        free(bound);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_common_pair_is_joined_once),
                                       cmocka_unit_test(a_chain_is_flattened_under_a_bound),
                                       cmocka_unit_test(function_size_and_depth_are_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
