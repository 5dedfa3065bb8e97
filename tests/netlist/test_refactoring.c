#include "netlist/proof.h"
#include "netlist/refactoring/factoring.h"
#include "netlist/refactoring/refactoring.h"
#include "netlists.h"

#include <stdlib.h>

/* Zeroed if its cover is too long. */
static struct circuit factored(const struct circuit *circuit)
{
    const unsigned inputs = circuit->ports.num_inputs;
    const size_t words = (((size_t)1 << inputs) + 63) / 64;
    uint64_t *values = evaluate_all_rows(circuit, words);
    struct products cover;
    find_cover(values + *circuit->outputs / 2 * words, inputs, &cover);
    free(values);
    if (cover.count > MOST_CUBES)
        return (struct circuit){0};
    struct circuit form = circuit_new(inputs, 1);
    *form.outputs = build_factored(&form, &cover) ^ (*circuit->outputs & 1);
    return form;
}

static void a_product_of_sums_is_found(void **state)
{
    (void)state;
    struct circuit sum = circuit_new(8, 1);
    uint32_t literal = 0;
    for (unsigned i = 0; i < 16; i++)
        literal = circuit_or(&sum, literal,
                             circuit_and(&sum, input_literal(i / 4), input_literal(4 + i % 4)));
    *sum.outputs = circuit_add(&sum, GATE_AND, literal, 1);
    struct circuit form = factored(&sum);
    assert_same_function(&form, &sum);
    assert_int_equal(form.num_gates, 7);
    circuit_free(&form);
    circuit_free(&sum);
}

static void factored_forms_are_right(void **state)
{
    (void)state;
    uint64_t seed = 1;
    unsigned forms = 0;
    for (unsigned trial = 0; trial < 200; trial++) {
        struct circuit circuit = random_circuit(&seed, 1 + trial % MOST_COVER_VARIABLES, 1, 60);
        struct circuit form = factored(&circuit);
        if (form.outputs)
            assert_same_function(&form, &circuit);
        forms += form.num_gates > 3;
        circuit_free(&form);
        circuit_free(&circuit);
    }
    assert_in_range(forms, 20, 200);
}

static void parity_has_too_many_cubes(void **state)
{
    (void)state;
    struct circuit parity = circuit_new(MOST_COVER_VARIABLES, 1);
    for (unsigned input = 0; input < MOST_COVER_VARIABLES; input++)
        *parity.outputs = circuit_xor(&parity, *parity.outputs, input_literal(input));
    assert_null(factored(&parity).outputs);
    circuit_free(&parity);
}

static void function_and_depth_are_kept(void **state)
{
    (void)state;
    uint64_t seed = 2;
    unsigned changed = 0;
    for (unsigned trial = 0; trial < 20; trial++) {
        struct circuit netlist = random_netlist(&seed, 12, 200, trial & 1);
        const unsigned depth = circuit_depth(&netlist, false);
        uint32_t *bound = trial & 2 ? all_due_at(&netlist, depth) : NULL;
        struct circuit made = refactor(&netlist, bound, 3 + trial % 10, random_stream(&seed));
        assert_same_function(&made, &netlist);
        assert_true(!bound || circuit_depth(&made, false) <= depth);
        changed += made.num_gates != netlist.num_gates;
        circuit_free(&made);
        circuit_free(&netlist);
        free(bound);
    }
    assert_in_range(changed, 10, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_product_of_sums_is_found), cmocka_unit_test(factored_forms_are_right),
        cmocka_unit_test(parity_has_too_many_cubes), cmocka_unit_test(function_and_depth_are_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
