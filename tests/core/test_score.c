#include "specimens.h"

#include "core/score.h"

#include <stdlib.h>

static int64_t number_of(const bool *outputs, unsigned bits, struct number_format number)
{
    int64_t value = 0;
    for (unsigned bit = 0; bit < bits; bit++) {
        const int64_t weight = (int64_t)outputs[number.high_bit_first ? bits - 1 - bit : bit]
                               << bit;
        value += number.is_signed && bit == bits - 1 ? -weight : weight;
    }
    return value;
}

static void score_row_slowly(const struct circuit *circuit, const struct table *table, size_t row,
                             struct number_format number, struct score *score)
{
    const unsigned bits = table->ports.num_outputs;
    bool got[MAX_OUTPUTS], wanted[MAX_OUTPUTS], wrong = false;
    evaluate_slowly(circuit, table, row, got);
    unsigned specified = 0;
    for (unsigned output = 0; output < bits; output++) {
        wanted[output] = table_get(table, row, output) == VALUE_1;
        if (table_get(table, row, output) == VALUE_FREE)
            continue;
        specified++;
        score->bits[output]++;
        score->wrong_bits[output] += got[output] != wanted[output];
        wrong |= got[output] != wanted[output];
    }
    score->rows += specified > 0;
    score->numeric &= specified == 0 || specified == bits;
    if (wrong && score->wrong_rows++ == 0)
        score->first_wrong_row = row;
    if (!wrong || !score->numeric)
        return;
    const uint64_t error = llabs(number_of(got, bits, number) - number_of(wanted, bits, number));
    score->total_error += error;
    if (error > score->worst_error) {
        score->worst_error = error;
        score->worst_row = row;
    }
}

static void assert_scores_agree(const struct circuit *circuit, const struct table *table,
                                struct number_format number)
{
    struct score fast, slow = {.numeric = table->ports.num_outputs <= MAX_NUMBER_OUTPUTS};
    circuit_score(circuit, table, number, &fast);
    for (size_t row = 0; row < table->num_rows; row++)
        score_row_slowly(circuit, table, row, number, &slow);
    assert_int_equal(fast.rows, slow.rows);
    assert_int_equal(fast.wrong_rows, slow.wrong_rows);
    assert_int_equal(fast.first_wrong_row, slow.first_wrong_row);
    assert_memory_equal(fast.bits, slow.bits, sizeof slow.bits);
    assert_memory_equal(fast.wrong_bits, slow.wrong_bits, sizeof slow.wrong_bits);
    assert_int_equal(fast.numeric, slow.numeric);
    if (slow.numeric) {
        assert_int_equal(fast.worst_error, slow.worst_error);
        assert_int_equal(fast.worst_row, slow.worst_row);
        assert_int_equal(fast.total_error, slow.total_error);
    }
}

static void agrees_with_one_row_at_a_time(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned round = 0; round < 140; round++) {
        const bool listed = round % 3 == 0;
        const unsigned inputs = listed ? round : round % 14, outputs = 1 + round % 34;
        struct circuit target = random_circuit(&seed, inputs, outputs, 40);
        struct circuit other = random_circuit(&seed, inputs, outputs, 40);
        struct table table =
            listed ? listed_table_of(&seed, &target, (size_t)round * 23) : table_of(&target);
        if (round % 5 == 0)
            free_some_values(&seed, &table, 30);
        for (unsigned output = 0; table.num_rows > 1 && output < outputs; output++)
            table_set(&table, 1, output, VALUE_FREE);
        assert_right_on_table(&target, &table);
        assert_scores_agree(&other, &table, (struct number_format){round & 1, round & 2});
        circuit_free(&target);
        circuit_free(&other);
        table_free(&table);
    }
}

static void evaluates_single_rows_of_a_large_circuit(void **state)
{
    (void)state;
    uint64_t seed = 2;
    struct circuit circuit = random_circuit(&seed, 13, MAX_OUTPUTS, 40000);
    struct table table = table_of(&circuit);
    for (size_t row = 0; row < table.num_rows; row += 431) {
        bool fast[MAX_OUTPUTS], slow[MAX_OUTPUTS];
        circuit_evaluate_row(&circuit, &table, row, fast);
        evaluate_slowly(&circuit, &table, row, slow);
        assert_memory_equal(fast, slow, sizeof slow);
        for (unsigned output = 0; output < MAX_OUTPUTS; output++)
            assert_int_equal(table_get(&table, row, output), slow[output] ? VALUE_1 : VALUE_0);
    }
    circuit_free(&circuit);
    table_free(&table);
}

static void assert_verdict(const struct circuit *circuit, const struct table *table,
                           struct goal goal, const char *bound, const char *miss)
{
    struct error err;
    assert_true(!bound || bounds_parse_error(&goal.bounds, bound, &err));
    assert_int_equal(circuit_meets(circuit, table, &goal, &err), !miss);
    if (miss)
        assert_message_has(&err, miss);
}

static void names_what_is_missed(void **state)
{
    (void)state;
    struct table table = table_from_text(2, (const char *[]){"0110", "0001", NULL});
    struct circuit circuit = circuit_new(2, 2);
    const uint32_t neither = circuit_add(&circuit, GATE_NOR, input_literal(0), input_literal(1));
    circuit.outputs[0] = circuit_add(&circuit, GATE_NOR, neither, neither);
    struct goal goal = {.gates = gate_set_of("nor", NULL)};
    assert_verdict(&circuit, &table, goal, NULL, "1 of 4 rows, first on row 3");
    assert_verdict(&circuit, &table, goal, "wce=0", "off by 1 on row 3");
    assert_verdict(&circuit, &table, goal, "wce=1", NULL);
    assert_verdict(&circuit, &table, goal, "mae=0.249999", "error is 0.25");
    assert_verdict(&circuit, &table, goal, "mae=0.25", NULL);
    assert_verdict(&circuit, &table, goal, "rate=24%", "allows 0");
    assert_verdict(&circuit, &table, goal, "rate=25%", NULL);
    goal.bounds.max_depth = 1;
    assert_verdict(&circuit, &table, goal, "wce=1", "depth 2");
    goal.gates = gate_set_of("nand", NULL);
    assert_verdict(&circuit, &table, goal, "wce=1", "other than nand");
    circuit.ports.num_outputs = 1;
    assert_verdict(&circuit, &table, goal, NULL, "the table has 2 and 2");
    circuit_free(&circuit);
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_one_row_at_a_time),
        cmocka_unit_test(evaluates_single_rows_of_a_large_circuit),
        cmocka_unit_test(names_what_is_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
