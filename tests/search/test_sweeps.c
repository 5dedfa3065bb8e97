/* Single sweeps, judged by the plain evaluator. With an argument, they run on a GPU. */
#include "trial.h"

#include "core/memory.h"
#include "core/score.h"
#include "kernels/backend.h"
#include "kernels/sweeps.h"
#include "search/shuffled.h"

#include <stdlib.h>

enum { GATE = MAX_NODE_COST, HOT = 256 * GATE / 2 };

static const uint64_t ANY_MEMORY = UINT64_MAX;
static struct device device;

struct bench {
    struct backend *backend;
    struct sweep_table rows;
};

static struct bench open_bench(const struct device *on, const struct table *table)
{
    struct error err;
    struct bench bench = {backend_create(on, &err),
                          {.strips = shuffled_strips(table_specified_rows(table))}};
    assert_non_null(bench.backend);
    uint32_t *columns = shuffle_table(table, 1, NULL);
    assert_true(backend_place_table(bench.backend, &bench.rows, columns,
                                    table->ports.num_inputs + table->ports.num_outputs, &err));
    free(columns);
    return bench;
}

static void close_bench(struct bench *bench)
{
    backend_remove_table(bench->backend, &bench->rows);
    backend_destroy(bench->backend);
}

static struct sweep_order order_for(struct bench *bench, struct circuit *circuit, bool use_xor,
                                    uint32_t key)
{
    return (struct sweep_order){
        &bench->rows, circuit, {GATE, use_xor ? GATE : 0, 0, HOT, 3, 6}, 8, {key, 0}};
}

static void sweep(struct bench *bench, struct sweep_order order)
{
    struct error err;
    assert_int_equal(backend_sweep(bench->backend, &order, 1, ANY_MEMORY, NULL, &err),
                     OUTCOME_DONE);
    assert_true(circuit_validate(order.circuit, &err));
}

static uint32_t count_xors(const struct circuit *circuit)
{
    uint32_t xors = 0;
    for (uint32_t g = 0; g < circuit->num_gates; g++)
        xors += circuit->gates[g].type == GATE_XOR;
    return xors;
}

/* Every gate is live: each output is a sum of random products. */
static struct circuit products(uint64_t *seed, unsigned inputs, unsigned outputs, unsigned terms)
{
    struct circuit circuit = circuit_new(inputs, outputs);
    for (unsigned term = 0; term < terms; term++) {
        uint32_t product = 1, *sum = circuit.outputs + term % outputs;
        for (unsigned input = 0; input < inputs; input++)
            if (random_below(seed, 4))
                product =
                    circuit_and(&circuit, product, input_literal(input) + random_below(seed, 2));
        *sum = circuit_or(&circuit, *sum, product);
    }
    circuit_sweep(&circuit);
    return circuit;
}

static void keeps_every_specified_value(void **state)
{
    (void)state;
    uint64_t seed = 1;
    uint32_t gates_before = 0, gates_after = 0;
    for (unsigned round = 0; round < 48; round++) {
        const bool use_xor = round % 2, listed = round % 3 == 1;
        const unsigned inputs = listed ? 20 + 10 * round : 1 + round % 11;
        struct circuit given = random_circuit(&seed, inputs, 1 + round % 7, 5 * round);
        struct table table =
            listed ? listed_table_of(&seed, &given, 1 + 45 * (size_t)round) : table_of(&given);
        if (round % 3 == 2)
            free_some_values(&seed, &table, 40);
        struct circuit circuit = circuit_lower(&given, use_xor);
        struct bench bench = open_bench(&device, &table);
        gates_before += circuit.num_gates;
        for (uint32_t key = 0; key < 4; key++) {
            struct sweep_order order = order_for(&bench, &circuit, use_xor, key);
            order.width = 1 + round;
            sweep(&bench, order);
            assert_right_on_table(&circuit, &table);
        }
        assert_true(use_xor || !count_xors(&circuit));
        gates_after += circuit.num_gates;
        close_bench(&bench);
        circuit_free(&circuit);
        circuit_free(&given);
        table_free(&table);
    }
    assert_true(gates_after < gates_before);
}

static void turns_three_ands_into_an_xor(void **state)
{
    (void)state;
    struct circuit parity = circuit_new(8, 1);
    for (unsigned input = 0; input < 8; input++)
        parity.outputs[0] = circuit_xor(&parity, parity.outputs[0], input_literal(input));
    struct table table = table_of(&parity);
    struct circuit circuit = circuit_lower(&parity, false);
    struct bench bench = open_bench(&device, &table);
    for (uint32_t key = 0; key < 12; key++) {
        struct sweep_order order = order_for(&bench, &circuit, true, key);
        order.rules.temperature = 0;
        sweep(&bench, order);
    }
    assert_int_equal(circuit.num_gates, 7);
    assert_right_on_table(&circuit, &table);
    close_bench(&bench);
    circuit_free(&circuit);
    circuit_free(&parity);
    table_free(&table);
}

static void keeps_a_bound_on_depth(void **state)
{
    (void)state;
    uint64_t seed = 2;
    struct circuit bounded = products(&seed, 9, 16, 80), unbounded = circuit_copy(&bounded);
    struct table table = table_of(&bounded);
    struct bench bench = open_bench(&device, &table);
    const uint32_t depth = circuit_depth(&bounded, false), gates = bounded.num_gates;
    for (uint32_t key = 0; key < 12; key++) {
        struct sweep_order order = order_for(&bench, &bounded, key % 2, key);
        order.rules.max_depth = depth;
        sweep(&bench, order);
        assert_in_range(circuit_depth(&bounded, false), 1, depth);
        sweep(&bench, order_for(&bench, &unbounded, key % 2, key));
    }
    assert_true(circuit_depth(&unbounded, false) > depth);
    assert_true(bounded.num_gates < gates);
    assert_right_on_table(&bounded, &table);
    close_bench(&bench);
    circuit_free(&bounded);
    circuit_free(&unbounded);
    table_free(&table);
}

static void shrinks_a_circuit_larger_than_the_window(void **state)
{
    (void)state;
    uint64_t seed = 3;
    struct circuit circuit = products(&seed, 10, 64, 1600);
    struct table table = table_of(&circuit);
    struct bench bench = open_bench(&device, &table);
    const uint32_t gates = circuit.num_gates;
    assert_true(gates > (WINDOW_STRIPS + 1) * STRIP_BITS);
    struct sweep_order order = order_for(&bench, &circuit, true, 1);
    order.width = 128;
    sweep(&bench, order);
    assert_true(circuit.num_gates < gates / 2);
    assert_right_on_table(&circuit, &table);
    close_bench(&bench);
    circuit_free(&circuit);
    table_free(&table);
}

/* Three circuits at once, or in turn for lack of memory, against each alone on three threads. */
static void company_threads_and_memory_change_nothing(void **state)
{
    (void)state;
    enum { COUNT = 3 };
    uint64_t seed = 4;
    struct circuit start = products(&seed, 12, 4, 60);
    struct table table = table_of(&start);
    const struct device threads = device_cpu(3);
    struct bench bench = open_bench(&device, &table), other = open_bench(&threads, &table);
    const uint64_t limits[] = {ANY_MEMORY, sweep_bytes(&start, bench.rows.strips, 8)};
    for (size_t limit = 0; limit < COUNT_OF(limits); limit++) {
        struct circuit circuits[COUNT];
        struct sweep_order orders[COUNT];
        struct error err;
        for (uint32_t i = 0; i < COUNT; i++) {
            circuits[i] = circuit_copy(&start);
            orders[i] = order_for(&bench, circuits + i, i % 2, i);
        }
        assert_int_equal(backend_sweep(bench.backend, orders, COUNT, limits[limit], NULL, &err),
                         OUTCOME_DONE);
        assert_false(circuit_same_gates(circuits, circuits + 2));
        for (uint32_t i = 0; i < COUNT; i++) {
            struct circuit alone = circuit_copy(&start);
            sweep(&other, order_for(&other, &alone, i % 2, i));
            assert_true(circuit_same_gates(&alone, circuits + i));
            circuit_free(&alone);
            circuit_free(circuits + i);
        }
    }
    close_bench(&bench);
    close_bench(&other);
    circuit_free(&start);
    table_free(&table);
}

static void a_passed_deadline_leaves_the_circuit(void **state)
{
    (void)state;
    uint64_t seed = 5;
    struct circuit start = products(&seed, 8, 2, 20), circuit = circuit_copy(&start);
    struct table table = table_of(&start);
    struct bench bench = open_bench(&device, &table);
    const struct sweep_order order = order_for(&bench, &circuit, false, 1);
    const struct deadline passed = {0};
    struct error err;
    assert_int_equal(backend_sweep(bench.backend, &order, 1, ANY_MEMORY, &passed, &err),
                     OUTCOME_STOPPED);
    assert_true(circuit_same_gates(&circuit, &start));
    assert_null(shuffle_table(&table, 1, &passed));
    close_bench(&bench);
    circuit_free(&circuit);
    circuit_free(&start);
    table_free(&table);
}

int main(int argc, char **argv)
{
    if (!open_test_device(argc, argv, &device))
        return SKIPPED;
    const struct CMUnitTest tests[] = {cmocka_unit_test(keeps_every_specified_value),
                                       cmocka_unit_test(turns_three_ands_into_an_xor),
                                       cmocka_unit_test(keeps_a_bound_on_depth),
                                       cmocka_unit_test(shrinks_a_circuit_larger_than_the_window),
                                       cmocka_unit_test(company_threads_and_memory_change_nothing),
                                       cmocka_unit_test(a_passed_deadline_leaves_the_circuit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
