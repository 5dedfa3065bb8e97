#include "kernels/engine.h"
#include "netlist/proof.h"
#include "twins.h"
#include "wide_trial.h"

static void flip_one_row(struct circuit *circuit, unsigned output, uint32_t row)
{
    uint32_t is_row = 1;
    for (unsigned input = 0; input < circuit->ports.num_inputs; input++)
        is_row = circuit_and(circuit, is_row, input_literal(input) ^ (~row >> input & 1));
    circuit->outputs[output] = circuit_xor(circuit, circuit->outputs[output], is_row);
}

static void one_wrong_row_is_found(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned inputs = 1; inputs <= MAX_WINDOW_INPUTS; inputs++) {
        struct circuit window = random_netlist(&seed, inputs, 40, true);
        const uint32_t rows = 1u << inputs, outputs = window.ports.num_outputs;
        for (unsigned trial = 0; trial < 20; trial++) {
            struct circuit result = disguised(&window, &seed);
            assert_true(window_is_proved(&window, &result));
            flip_one_row(&result, trial % outputs,
                         trial < 2 ? trial * (rows - 1) : random_below(&seed, rows));
            assert_false(window_is_proved(&window, &result));
            circuit_free(&result);
        }
        circuit_free(&window);
    }
}

static void a_malformed_result_is_not_proved(void **state)
{
    (void)state;
    uint64_t seed = 2;
    struct circuit window = random_netlist(&seed, 6, 40, true), result = circuit_copy(&window);
    result.outputs[0] = 2 * circuit_nodes(&result);
    assert_false(window_is_proved(&window, &result));
    result.outputs[0] = window.outputs[0];
    circuit_add(&result, GATE_AND, 2 * circuit_nodes(&result), input_literal(0));
    assert_false(window_is_proved(&window, &result));
    circuit_free(&result);
    circuit_free(&window);
}

static struct {
    unsigned sound_launches; /* before the one that goes wrong */
    uint32_t flipped_bits;   /* of a literal */
} fault;

/* Spoils the first output of every result of one launch. */
static bool faulty_anneal(struct backend *backend, const struct window_launch *launch,
                          const struct deadline *deadline, struct error *err)
{
    const bool ok = cpu_engine.anneal(backend, launch, deadline, err);
    if (fault.sound_launches--)
        return ok;
    for (uint32_t i = 0; i < launch->count; i++) {
        const struct window_task *task = launch->tasks + i;
        const struct problem problem = {.inputs = task->inputs, .outputs = task->outputs};
        const struct record result = record_with_room(&problem, launch->results + task->result_at,
                                                      task->slots - 1 - task->inputs, 0);
        result.outputs[0] ^= fault.flipped_bits;
    }
    return ok;
}

static void assert_fault_is_caught(unsigned sound_launches, uint32_t flipped_bits)
{
    uint64_t seed = 3;
    struct circuit netlist = random_netlist(&seed, 12, 200, false);
    struct search_settings settings = brief_settings("aig");
    settings.tuning.tools = 1 << TURN_WINDOWS;
    struct wide_trial sound = wide_trial_open(&netlist, &settings);
    struct wide_trial faulty = wide_trial_open(&netlist, &settings);
    struct engine engine = cpu_engine;
    engine.anneal = faulty_anneal;
    faulty.search->workshop.backend->engine = &engine;
    fault.sound_launches = sound_launches;
    fault.flipped_bits = flipped_bits;

    struct error err;
    assert_int_equal(wide_epoch(faulty.search, NULL, &err), OUTCOME_FAILED);
    assert_int_equal(err.kind, ERROR_FAILURE);
    assert_message_has(&err, "failed its proof");
    assert_same_search(&faulty, &sound);

    wide_trial_advance(&faulty, 1);
    wide_trial_advance(&sound, 1);
    assert_same_search(&faulty, &sound);
    assert_true(faulty.search->netlist.num_gates < netlist.num_gates);
    assert_same_function(&faulty.search->netlist, &netlist);
    wide_trial_close(&faulty);
    wide_trial_close(&sound);
    circuit_free(&netlist);
}

static void a_wrong_result_in_any_pass_fails_the_epoch(void **state)
{
    (void)state;
    for (unsigned pass = 0; pass < brief_settings("aig").tuning.window_passes; pass++)
        assert_fault_is_caught(pass, 1);
}

static void a_result_that_names_no_node_fails_the_epoch(void **state)
{
    (void)state;
    assert_fault_is_caught(0, 1 << 14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_wrong_row_is_found),
        cmocka_unit_test(a_malformed_result_is_not_proved),
        cmocka_unit_test(a_wrong_result_in_any_pass_fails_the_epoch),
        cmocka_unit_test(a_result_that_names_no_node_fails_the_epoch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
