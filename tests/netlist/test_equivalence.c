#include "core/clock.h"
#include "core/score.h"
#include "netlist/equivalence.h"
#include "twins.h"

enum { AMPLE_WORK = 1000000000 };

/* Frees both circuits. */
static struct comparison compare(struct circuit first, struct circuit second, uint64_t most_work)
{
    const struct comparison comparison = compare_circuits(&first, &second, most_work, NULL);
    circuit_free(&first);
    circuit_free(&second);
    return comparison;
}

static void assert_shows_a_difference(const struct comparison *comparison,
                                      const struct circuit *first, const struct table *second)
{
    size_t row = 0;
    for (unsigned input = 0; input < first->ports.num_inputs; input++)
        row |= (size_t)comparison->inputs[input] << input;
    bool got[MAX_OUTPUTS];
    evaluate_slowly(first, second, row, got);
    assert_int_equal(got[comparison->output], comparison->first_value);
    assert_int_not_equal(table_get(second, row, comparison->output), comparison->first_value);
}

static void agrees_with_the_tables_on_a_changed_gate(void **state)
{
    (void)state;
    unsigned seen[3] = {0};
    for (uint64_t round = 0, seed = 1; round < 100; round++) {
        struct circuit first = random_circuit(&seed, (unsigned)round % 11, 4, 100);
        struct circuit lowered = circuit_lower(&first, round % 2);
        struct circuit second = disguised(&lowered, &seed);
        if (second.num_gates)
            second.gates[random_below(&seed, second.num_gates)].a ^= 1;
        struct table table = table_of(&second);
        struct score score;
        circuit_score(&first, &table, (struct number_format){0}, &score);
        struct comparison comparison = compare_circuits(&first, &second, AMPLE_WORK, NULL);
        assert_int_equal(comparison.verdict,
                         score.wrong_rows ? CIRCUITS_DIFFERENT : CIRCUITS_EQUAL);
        if (score.wrong_rows)
            assert_shows_a_difference(&comparison, &first, &table);
        seen[comparison.verdict]++;
        comparison_free(&comparison);
        table_free(&table);
        circuit_free(&first);
        circuit_free(&lowered);
        circuit_free(&second);
    }
    assert_true(seen[CIRCUITS_EQUAL] > 10 && seen[CIRCUITS_DIFFERENT] > 10);
}

static void proves_a_wide_product_by_its_inner_gates(void **state)
{
    (void)state;
    uint64_t seed = 2;
    const struct circuit product = product_circuit(32, false);
    const struct comparison comparison = compare(product, disguised(&product, &seed), AMPLE_WORK);
    assert_int_equal(comparison.verdict, CIRCUITS_EQUAL);
    assert_int_equal(comparison.outputs_left, 0);
}

static void proves_a_small_product_that_shares_none(void **state)
{
    (void)state;
    assert_int_equal(
        compare(product_circuit(6, false), product_circuit(6, true), AMPLE_WORK).verdict,
        CIRCUITS_EQUAL);
}

static void finds_the_one_row_that_differs(void **state)
{
    (void)state;
    uint64_t seed = 3;
    const struct circuit product = product_circuit(32, false);
    struct circuit flawed = disguised(&product, &seed);
    flawed.outputs[20] = circuit_xor(&flawed, flawed.outputs[20], add_needle(&flawed, 64));
    struct comparison comparison = compare(product, flawed, AMPLE_WORK);
    assert_int_equal(comparison.verdict, CIRCUITS_DIFFERENT);
    assert_int_equal(comparison.output, 20);
    for (unsigned input = 0; input < 64; input++)
        assert_int_equal(comparison.inputs[input], needle_bit(input));
    comparison_free(&comparison);
}

static void leaves_hard_outputs_undecided(void **state)
{
    (void)state;
    enum { LITTLE_WORK = 10000000 };
    const struct comparison comparison =
        compare(product_circuit(16, false), product_circuit(16, true), LITTLE_WORK);
    assert_int_equal(comparison.verdict, CIRCUITS_UNDECIDED);
    assert_in_range(comparison.outputs_left, 4, 14);
    assert_in_range(comparison.work, LITTLE_WORK, LITTLE_WORK * 5 / 4);
    assert_null(comparison.inputs);
}

static void stops_at_the_deadline(void **state)
{
    (void)state;
    struct circuit first = product_circuit(16, false), second = product_circuit(16, true);
    struct deadline deadline = NO_DEADLINE;
    deadline_hasten(&deadline, clock_seconds() + 0.05);
    assert_int_equal(compare_circuits(&first, &second, UINT64_MAX, &deadline).verdict,
                     CIRCUITS_UNDECIDED);
    circuit_free(&first);
    circuit_free(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_the_tables_on_a_changed_gate),
                                       cmocka_unit_test(proves_a_wide_product_by_its_inner_gates),
                                       cmocka_unit_test(proves_a_small_product_that_shares_none),
                                       cmocka_unit_test(finds_the_one_row_that_differs),
                                       cmocka_unit_test(leaves_hard_outputs_undecided),
                                       cmocka_unit_test(stops_at_the_deadline)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
