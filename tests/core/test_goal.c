#include "specimens.h"

#include "core/memory.h"

static void reads_gate_lists_as_typed(void **state)
{
    (void)state;
    const char *const lists[] = {"and,or,not", " NOT , Or,and ", "and or not", "and,or,not,and,"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const struct gate_set set = gate_set_of(lists[i], NULL);
        char names[GATE_NAMES_SIZE];
        gate_set_names(&set, names, sizeof names);
        assert_string_equal(names, "and,or,not");
        assert_false(set.free_inverters);
    }
    const struct gate_set weighted = gate_set_of("XAIG", " XOR = .01, and=1e1");
    char text[256];
    gate_set_describe(&weighted, text, sizeof text);
    assert_string_equal(text, "xaig: two-input AND and XOR gates count; inverters are free; "
                              "costs and=10,xor=0.01");
    assert_int_equal(weighted.cost[GATE_XOR], 10);
    assert_false(gate_set_of("aig", "").has[GATE_XOR]);
}

static void refuses_bad_gates_and_costs(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {"", NULL, "empty"},
        {"and,lut7", NULL, "unknown gate 'lut7'"},
        {"and,lut3", NULL, "part of a list"},
        {"lut4", "and=2", "takes no costs"},
        {"and,not,mux", "not=0", "no gate is free"},
        {"and,not,mux", "maj=2", "gates that count are and,not,mux"},
        {"aig,xor", NULL, "part of a list"},
        {"aig", "xor=2", "gates that count are and"},
        {"nand", "nand", "not a cost"},
        {"nand", "nand=1,nand=2", "twice"},
        {"nand", "nand=-1", "is '-1'"},
        {"nand", "nand=", "is ''"},
        {"nand", "nand=0.0001", "3 decimals"},
        {"nand", "nand=1000.001", "0 to 1000"},
        {"nand", "nand=0,5", "'5' is not a cost"},
        {"nand", "nand=18446744073709551617", "0 to 1000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct gate_set set;
        struct error err;
        assert_false(gate_set_parse(&set, cases[i][0], cases[i][1], &err));
        assert_int_equal(err.kind, ERROR_INPUT);
        assert_message_has(&err, cases[i][2]);
    }
}

static void turns_bounds_into_budgets(void **state)
{
    (void)state;
    const struct {
        const char *text;
        size_t rows;
        uint64_t budget;
    } cases[] = {
        {"wce=7", 100, 7},
        {" WCE = 7.0 ", 100, 7},
        {"mae=24.5", 65536, 1605632},
        {"mae=0.1", 19, 1},
        {"mae=4294967295", 1 << 24, (uint64_t)UINT32_MAX << 24},
        {"rate=0.29", 100, 29},
        {"rate=5%", 119, 5},
        {"rate=0.5 %", 1000, 5},
        {"rate=1e-3", 2000, 2},
        {"rate=1", 16, 16},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct bounds bounds = {.max_depth = 3};
        struct error err;
        assert_true(bounds_parse_error(&bounds, cases[i].text, &err));
        assert_int_equal(bounds_times(&bounds, bounds_first_metric(&bounds),
                                      bounds.has[METRIC_WCE] ? 1 : cases[i].rows),
                         cases[i].budget);
        assert_int_equal(bounds.max_depth, 3);
    }
}

static void keeps_the_tightest_bound_on_each_metric(void **state)
{
    (void)state;
    struct bounds bounds = {0}, again = {0};
    struct error err;
    assert_true(bounds_parse_error(&bounds, "rate=5%, wce=100,mae=1e-6", &err));
    assert_true(bounds_parse_error(&bounds, "wce=10 rate=0.5", &err));
    assert_string_equal(bounds_error_text(&bounds, ',').text, "wce=10,mae=0.000001,rate=0.05");
    assert_true(bounds_parse_error(&again, bounds_error_text(&bounds, ' ').text, &err));
    assert_true(bounds_same_error(&bounds, &again));
    assert_false(bounds_allow_error(&bounds, 999999));
    assert_true(bounds_allow_error(&bounds, 1000000));
    bounds_add(&again, METRIC_WCE, 0);
    assert_false(bounds_same_error(&bounds, &again));
    assert_string_equal(bounds_error_text(&again, ' ').text, "wce=0 mae=0.000001 rate=0.05");
}

static void refuses_bad_bounds(void **state)
{
    (void)state;
    const char *const texts[] = {
        "",        "7",       "mze=1",     "mse=2e13",      "mse=1%",        "mre=1e6",
        "wce",     "wce=",    "wce=1.5",   "wce=-1",        "wce=5%",        "wce=1,mae",
        "wce=1 2", "mae=nan", "mae=1e",    "mae=1e99",      "mae=0.0000001", "mae=1.2.3",
        "rate=5",  "rate=.",  "rate=101%", "wce=4294967296"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct bounds bounds = {0};
        struct error err;
        assert_false(bounds_parse_error(&bounds, texts[i], &err));
        assert_message_has(&err, texts[i]);
    }
}

static void assert_size(const struct circuit *circuit, struct gate_set set,
                        struct circuit_size expected)
{
    const struct circuit_size size = circuit_measure(circuit, &set);
    assert_int_equal(size.gates, expected.gates);
    assert_int_equal(size.cost, expected.cost);
    assert_int_equal(size.depth, expected.depth);
    assert_int_equal(size.ands, expected.ands);
    assert_int_equal(size.and_depth, expected.and_depth);
    assert_int_equal(size.in_set, expected.in_set);
}

static void counts_by_the_sets_rule(void **state)
{
    (void)state;
    struct circuit circuit = circuit_new(3, 2);
    const uint32_t same = circuit_add(&circuit, GATE_XNOR, input_literal(0), input_literal(1));
    const uint32_t differ = circuit_add(&circuit, GATE_NOT, same, same);
    circuit.outputs[0] = circuit_add(&circuit, GATE_NOR, differ, input_literal(2));
    circuit.outputs[1] = 1;
    assert_size(&circuit, gate_set_of("xaig", "xor=0.01"),
                (struct circuit_size){2, 1010, 2, 0, 1, 1, true});
    assert_size(&circuit, gate_set_of("aig", NULL),
                (struct circuit_size){4, 4000, 3, 0, 4, 3, false});
    const struct gate_set own = gate_set_of("xnor,nor,not", "not=0.5");
    assert_size(&circuit, own, (struct circuit_size){3, 2500, 3, 0, 1, 1, true});
    assert_size(&circuit, gate_set_of("xnor,nor", NULL),
                (struct circuit_size){3, 3000, 3, 0, 1, 1, false});
    circuit.outputs[0] ^= 1;
    assert_size(&circuit, own, (struct circuit_size){3, 2500, 3, 0, 1, 1, false});
    circuit_free(&circuit);
}

static void numbers_need_whole_rows(void **state)
{
    (void)state;
    struct table table = table_from_text(2, (const char *[]){"0-11", "1-0-", NULL});
    struct error err;
    assert_true(goal_fits_table(&(struct goal){.bounds.has[METRIC_RATE] = true}, &table, &err));
    const struct goal goal = {.bounds.has[METRIC_MAE] = true};
    assert_false(goal_fits_table(&goal, &table, &err));
    assert_message_has(&err, "row 3");
    table_set(&table, 3, 1, VALUE_0);
    assert_true(goal_fits_table(&goal, &table, &err));
    table_free(&table);
    assert_true(table_init_full(&table, 1, MAX_NUMBER_OUTPUTS + 1, &err));
    assert_false(goal_fits_table(&goal, &table, &err));
    assert_message_has(&err, "33 outputs");
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_gate_lists_as_typed),
        cmocka_unit_test(refuses_bad_gates_and_costs),
        cmocka_unit_test(turns_bounds_into_budgets),
        cmocka_unit_test(refuses_bad_bounds),
        cmocka_unit_test(keeps_the_tightest_bound_on_each_metric),
        cmocka_unit_test(counts_by_the_sets_rule),
        cmocka_unit_test(numbers_need_whole_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
