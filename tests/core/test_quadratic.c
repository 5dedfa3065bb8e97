#include "specimens.h"

#include "starts/quadratic/adders.h"
#include "starts/quadratic/quadratic.h"

static bool find_adders(const struct table *table, struct circuit *circuit)
{
    const struct goal goal = {.gates = gate_set_of("xaig", NULL)};
    const struct start_request request = {.table = table, .goal = &goal};
    return quadratic_applies(table, &goal) && build_quadratic(&request, circuit);
}

struct example {
    unsigned inputs, digits;
    uint64_t (*number)(uint32_t row, unsigned half);
    uint32_t most_gates;
};

static uint64_t product(uint32_t row, unsigned half)
{
    return (uint64_t)(row % (1u << half)) * (row >> half);
}

static uint64_t signed_product(uint32_t row, unsigned half)
{
    const int64_t sign = 1 << (half - 1);
    return (uint64_t)((((row % (1u << half)) ^ sign) - sign) * (((row >> half) ^ sign) - sign));
}

static uint64_t square(uint32_t row, unsigned half)
{
    (void)half;
    return (uint64_t)row * row;
}

static uint64_t scaled_difference(uint32_t row, unsigned half)
{
    return 13 * (uint64_t)(row % (1u << half)) - 7 * (uint64_t)(row >> half) + 5;
}

static uint64_t cube(uint32_t row, unsigned half)
{
    return square(row, half) * row;
}

static void shuffle(uint64_t *seed, unsigned *items, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        const unsigned other = random_below(seed, i + 1);
        items[i] = other == i ? i : items[other];
        items[other] = i;
    }
}

/* With its inputs and outputs permuted and negated. */
static struct table scrambled_table(uint64_t *seed, const struct example *example)
{
    struct table table;
    struct error err;
    assert_true(table_init_full(&table, example->inputs, example->digits, &err));
    unsigned inputs[MAX_FULL_INPUTS] = {0}, outputs[MAX_DIGITS] = {0};
    shuffle(seed, inputs, example->inputs);
    shuffle(seed, outputs, example->digits);
    const uint32_t negated = random_below(seed, 1u << example->inputs);
    const uint32_t inverted = random_below(seed, 1u << example->digits);
    for (uint32_t row = 0; row < table.num_rows; row++) {
        uint32_t plain = negated;
        for (unsigned input = 0; input < example->inputs; input++)
            plain ^= (row >> input & 1) << inputs[input];
        const uint64_t number = example->number(plain, example->inputs / 2);
        for (unsigned digit = 0; digit < example->digits; digit++)
            table_set(&table, row, outputs[digit], (number ^ inverted) >> digit & 1);
    }
    return table;
}

static void assert_built(const struct example *example)
{
    for (uint64_t round = 1, seed = 1; round <= 3; round++) {
        struct table table = scrambled_table(&seed, example);
        struct circuit circuit;
        assert_true(find_adders(&table, &circuit));
        assert_right_on_table(&circuit, &table);
        struct circuit lowered = circuit_lower(&circuit, true);
        assert_in_range(lowered.num_gates, 1, example->most_gates);
        circuit_free(&lowered);
        circuit_free(&circuit);
        table_free(&table);
    }
}

/* The textbook multipliers of six and eight bits have 168 and 320 gates, and the Davio expansions
 * 1,922 and 17,613. An inverted lowest digit costs a gate in each column. */
static void builds_whole_numbers(void **state)
{
    (void)state;
    assert_built(&(struct example){12, 12, product, 168 + 6});
    assert_built(&(struct example){16, 16, product, 320 + 8});
    assert_built(&(struct example){12, 12, signed_product, 180});
    assert_built(&(struct example){10, 20, square, 250});
    assert_built(&(struct example){12, 12, scaled_difference, 125});
}

static void builds_the_low_digits_alone(void **state)
{
    (void)state;
    assert_built(&(struct example){12, 6, product, 72});
}

static void refuses_other_tables(void **state)
{
    (void)state;
    uint64_t seed = 1;
    struct circuit circuit;
    struct table table = scrambled_table(&seed, &(struct example){8, 24, cube, 0});
    assert_false(find_adders(&table, &circuit));
    table_free(&table);
    /* No sample of rows is likely to show this one. */
    table = scrambled_table(&seed, &(struct example){16, 16, product, 0});
    table_set(&table, 12345, 3, table_get(&table, 12345, 3) == VALUE_0 ? VALUE_1 : VALUE_0);
    assert_false(find_adders(&table, &circuit));
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builds_whole_numbers),
        cmocka_unit_test(builds_the_low_digits_alone),
        cmocka_unit_test(refuses_other_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
