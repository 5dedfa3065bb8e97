/* When sweeps run, on which circuits, and how much of the work they get. */
#include "trial.h"

#include "core/score.h"
#include "search/crossover.h"
#include "search/state.h"

static struct search_settings short_epochs(unsigned islands)
{
    struct search_settings settings = quiet_settings(islands, 1);
    settings.start = START_EXPANSION;
    settings.tuning.epoch_work = 8000;
    settings.tuning.first_sweep_pulse = 4;
    settings.tuning.sweep_gates = 50;
    return settings;
}

static uint32_t gates_after(const struct table *table, struct search_settings settings,
                            unsigned epochs)
{
    struct trial trial;
    struct error err;
    trial_open(&trial, table, &settings);
    trial_advance(&trial, epochs);
    const struct champion *champion = instance_champion(trial.instance, 0);
    assert_true(circuit_meets(&champion->circuit, table, &settings.goal, &err));
    const uint32_t gates = champion->size.gates;
    trial_close(&trial);
    return gates;
}

static void every_complete_gate_set_gains(void **state)
{
    (void)state;
    struct table table = multiplier_table(5);
    /* Outputs that are no product leave only the large starts. */
    table_set(&table, 0, 4, VALUE_1);
    const char *const sets[] = {"aig", "xaig", "nand", "and,or,xor,not"};
    for (unsigned i = 0; i < 4; i++) {
        struct search_settings with = short_epochs(8);
        with.goal.gates = gate_set_of(sets[i], NULL);
        struct search_settings without = with;
        without.tuning.sweep_gates = MAX_CIRCUIT_GATES;
        assert_true(gates_after(&table, with, 12) < gates_after(&table, without, 12));
    }
    table_free(&table);
}

static void a_small_circuit_is_not_swept(void **state)
{
    (void)state;
    struct table table = multiplier_table(2);
    const struct search_settings settings = quiet_settings(2, 1);
    struct trial trial;
    trial_open(&trial, &table, &settings);
    trial_advance(&trial, 1);
    assert_int_equal(trial.instance->sweepers.count, 0);
    assert_null(trial.instance->sweep_table.columns);
    trial_close(&trial);
    table_free(&table);
}

static void a_large_circuit_is_left_to_the_sweeps(void **state)
{
    (void)state;
    struct table table = multiplier_table(4);
    struct search_settings settings = short_epochs(32);
    settings.start = START_MIXED;
    settings.tuning.walker_gates = 40;
    struct trial trial;
    trial_open(&trial, &table, &settings);
    const struct archipelago *archipelago = &trial.instance->archipelago;
    assert_int_equal(trial.instance->sweepers.count, 4);
    for (unsigned i = 0; i < archipelago->num_attempts; i++)
        assert_int_equal(archipelago->attempts[i].strategy.source, SOURCE_NOTHING);
    trial_close(&trial);
    table_free(&table);
}

static void the_share_follows_the_gains(void **state)
{
    (void)state;
    struct table table = multiplier_table(4);
    const struct search_settings settings = short_epochs(2);
    struct trial trial;
    trial_open(&trial, &table, &settings);
    const struct context context = context_of(trial.instance);
    const uint32_t price = context.champions->prices[0];
    struct sweepers sweepers = {.share = 500, .price_before_pulse = 2 * price, .gain = price};
    assert_true(next_sweep_share(&sweepers, &context) > 700);
    sweepers.gain = price / 2;
    assert_in_range(next_sweep_share(&sweepers, &context), 400, 500);
    sweepers.gain = 0;
    for (unsigned pulse = 0; pulse < 8; pulse++)
        sweepers.share = next_sweep_share(&sweepers, &context);
    assert_int_equal(sweepers.share, settings.tuning.least_sweep_share);
    trial_close(&trial);
    table_free(&table);
}

static void a_sweep_that_does_not_fit_is_left_out(void **state)
{
    (void)state;
    struct table table = multiplier_table(8);
    struct search_settings settings = short_epochs(8);
    settings.tuning.sweep_megabytes = 1;
    settings.tuning.starts = 1;
    struct trial trial;
    trial_open(&trial, &table, &settings);
    trial_advance(&trial, 3);
    assert_true(instance_status(trial.instance)->sweep_bytes_lacking > 1 << 20);
    assert_int_equal(trial.instance->sweepers.sweeps, 0);
    trial_close(&trial);
    table_free(&table);
}

/* The mother's outputs are ANDs and the father's XORs, so each shows whose it is. */
static void a_child_has_outputs_of_both_parents(void **state)
{
    (void)state;
    enum { OUTPUTS = 5 };
    struct circuit parents[] = {circuit_new(OUTPUTS + 1, OUTPUTS),
                                circuit_new(OUTPUTS + 1, OUTPUTS)};
    for (unsigned output = 0; output < OUTPUTS; output++) {
        const uint32_t a = input_literal(output), b = input_literal(output + 1);
        parents[0].outputs[output] = circuit_and(parents, a, b);
        parents[1].outputs[output] = circuit_xor(parents + 1, a, b);
    }
    for (uint32_t per_cent = 0; per_cent <= 100; per_cent += 100) {
        struct stream stream = {per_cent, 0};
        struct circuit child = cross_circuits(parents, parents + 1, per_cent, &stream);
        uint32_t fathers = 0;
        assert_int_equal(child.num_gates, OUTPUTS);
        for (unsigned output = 0; output < OUTPUTS; output++) {
            const struct gate gate =
                child.gates[child.outputs[output] / 2 - circuit_first_gate(&child)];
            assert_int_equal(gate.a, input_literal(output));
            fathers += gate.type == GATE_XOR;
        }
        assert_int_equal(fathers, per_cent ? OUTPUTS - 1 : 1);
        circuit_free(&child);
    }
    circuit_free(parents);
    circuit_free(parents + 1);
}

static void heat_follows_the_last_pulse(void **state)
{
    (void)state;
    const struct sweeper sweeper = {.heat = 400, .cost_before_pulse = 1000};
    assert_int_equal(adapted_heat(&default_tuning, &sweeper, 800), sweeper.heat);
    assert_true(adapted_heat(&default_tuning, &sweeper, 999) > sweeper.heat);
    assert_true(adapted_heat(&default_tuning, &sweeper, 1050) < sweeper.heat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_complete_gate_set_gains),
                                       cmocka_unit_test(a_small_circuit_is_not_swept),
                                       cmocka_unit_test(a_large_circuit_is_left_to_the_sweeps),
                                       cmocka_unit_test(the_share_follows_the_gains),
                                       cmocka_unit_test(a_child_has_outputs_of_both_parents),
                                       cmocka_unit_test(heat_follows_the_last_pulse),
                                       cmocka_unit_test(a_sweep_that_does_not_fit_is_left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
