#include "cells/kit.h"
#include "cells/mappers.h"
#include "cells/tables.h"
#include "technologies.h"

static struct network_size checked_size(const struct circuit *circuit,
                                        const struct technology *technology, uint32_t max_delay)
{
    struct error err;
    struct cell_kit kit;
    assert_true(kit_init(&kit, technology, &default_tuning, &err));
    struct network network = technology->lut_inputs
                                 ? map_to_luts(circuit, technology->lut_inputs, max_delay)
                                 : map_to_cells(circuit, &kit, max_delay);
    struct table table = table_of(circuit);
    assert_network_is_right(&network, technology, &table);
    struct circuit gates = network_gates(&network);
    assert_right_on_table(&gates, &table);
    const struct network_size size = network_measure(&network, technology);
    circuit_free(&gates);
    table_free(&table);
    network_free(&network);
    kit_free(&kit);
    return size;
}

static void mappings_are_right_and_a_bound_makes_them_quicker(void **state)
{
    (void)state;
    uint64_t seed = 1, saved = 0;
    for (unsigned kind = 0; kind < NUM_TECHNOLOGIES; kind++) {
        uint64_t cheap = 0, quick = 0;
        for (unsigned trial = 0; trial < 10; trial++) {
            struct circuit circuit = random_circuit(&seed, 8, 30, 200);
            cheap += checked_size(&circuit, technologies + kind, 0).delay;
            quick += checked_size(&circuit, technologies + kind, 1).delay;
            circuit_free(&circuit);
        }
        assert_in_range(quick, 1, cheap);
        saved += cheap - quick;
    }
    assert_true(saved > 0);
}

static void a_cell_covers_the_gates_of_its_function(void **state)
{
    (void)state;
    struct circuit circuit = circuit_new(4, 1);
    const uint32_t first = circuit_and(&circuit, input_literal(0), input_literal(2));
    const uint32_t second = circuit_and(&circuit, input_literal(3), input_literal(1));
    *circuit.outputs = circuit_or(&circuit, first, second) ^ 1;
    assert_int_equal(checked_size(&circuit, technologies + SMALL_LIBRARY, 0).cost, 40000);
    assert_int_equal(checked_size(&circuit, technologies + LUT4, 0).cost, 1000);
    assert_int_equal(checked_size(&circuit, technologies + LUT3, 0).cost, 2000);
    circuit_free(&circuit);
}

static void a_lut_loses_repeated_and_idle_operands(void **state)
{
    (void)state;
    const uint64_t parity = 0x6996699669966996;
    const struct cell tidy = tidy_lut((struct cell){parity, {7, 9, 7, 0}, 4, 0});
    assert_int_equal(tidy.num_operands, 1);
    assert_int_equal(tidy.operands[0], 9);
    assert_int_equal(tidy.function, 0xaaaaaaaaaaaaaaaa);
}

static void wires_and_constants_are_no_luts(void **state)
{
    (void)state;
    struct network network = network_new(2, 1);
    const uint32_t one = network_add(&network, (struct cell){UINT64_MAX, {1}, 1, 0});
    const uint32_t wire = network_add(&network, (struct cell){0x8888888888888888, {one, 2}, 2, 0});
    *network.outputs =
        2 * network_add(&network, (struct cell){0x6666666666666666, {1, wire}, 2, 0});
    struct network tidy = tidy_luts(&network);
    const struct cell parity = {0x6666666666666666, {1, 2}, 2, 0};
    assert_int_equal(tidy.num_cells, 1);
    assert_int_equal(tidy.cells->function, parity.function);
    assert_memory_equal(tidy.cells->operands, parity.operands, sizeof parity.operands);
    network_free(&tidy);
    network_free(&network);
}

static void a_bound_takes_a_stronger_inverter(void **state)
{
    (void)state;
    struct circuit circuit = circuit_new(1, 1);
    *circuit.outputs = input_literal(0) ^ 1;
    assert_int_equal(checked_size(&circuit, technologies + SMALL_LIBRARY, 30).cost, 16000);
    assert_int_equal(checked_size(&circuit, technologies + SMALL_LIBRARY, 29).cost, 24000);
    circuit_free(&circuit);
}

static void cells_that_cannot_invert_are_refused(void **state)
{
    (void)state;
    struct error err;
    struct cell_kit kit;
    assert_false(kit_init(&kit, &monotone_list, &default_tuning, &err));
    assert_message_has(&err, "cannot invert");
    kit_free(&kit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mappings_are_right_and_a_bound_makes_them_quicker),
        cmocka_unit_test(a_cell_covers_the_gates_of_its_function),
        cmocka_unit_test(a_lut_loses_repeated_and_idle_operands),
        cmocka_unit_test(wires_and_constants_are_no_luts),
        cmocka_unit_test(a_bound_takes_a_stronger_inverter),
        cmocka_unit_test(cells_that_cannot_invert_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
