/* What holds of a run's walkers and islands as its attempts go through their lives. */
#include "trial.h"

#include "core/memory.h"
#include "search/state.h"
#include "search/strategies.h"

#include <stdlib.h>

/* Returns how many there are. */
static unsigned assert_guarded_walkers_are_right(const struct trial *trial,
                                                 const struct table *table)
{
    const unsigned count = trial->settings.islands * trial->settings.population;
    struct member *members = allocate(count, sizeof *members);
    struct error err;
    assert_true(instance_export_members(trial->instance, members, &err));
    unsigned guarded = 0;
    for (struct member *member = members; member < members + count; member++) {
        const struct walker *walker = member->state.bytes;
        if (walker && walker->proven == PROOF_HOLDS) {
            assert_right_on_table(&member->circuit, table);
            assert_int_equal(walker->failing_rows, 0);
            guarded++;
        }
        circuit_free(&member->circuit);
        free(member->state.bytes);
    }
    free(members);
    return guarded;
}

static void a_grown_circuit_is_guarded_only_while_right(void **state)
{
    (void)state;
    struct circuit circuit = circuit_new(11, 1);
    circuit.outputs[0] = 2;
    for (uint32_t input = 1; input < 11; input++)
        circuit.outputs[0] = circuit_add(&circuit, input % 3 ? GATE_AND : GATE_XOR,
                                         circuit.outputs[0] ^ 1, 2 * (input + 1));
    struct table table = table_of(&circuit);
    struct search_settings settings = quiet_settings(2, 4);
    settings.start = START_NOTHING;
    struct trial trial;
    trial_open(&trial, &table, &settings);
    unsigned guarded = 0;
    for (unsigned epoch = 0; epoch < 8; epoch++) {
        trial_advance(&trial, 1);
        guarded += assert_guarded_walkers_are_right(&trial, &table);
    }
    assert_true(guarded > 0);
    trial_close(&trial);
    table_free(&table);
    circuit_free(&circuit);
}

/* Large circuits are under the strongest selection, and a sleeping island is an idle processor. */
static void selection_keeps_the_islands_awake(void **state)
{
    (void)state;
    struct table table = multiplier_table(6);
    struct search_settings settings = quiet_settings(80, 1);
    settings.start = START_EXPANSION;
    settings.selection_interval = 1;
    struct trial trial;
    trial_open(&trial, &table, &settings);
    trial_advance(&trial, 5);
    unsigned awake = 0;
    for (unsigned island = 0; island < settings.islands; island++)
        awake += trial.instance->archipelago.attempt_of[island] != ASLEEP;
    assert_in_range(awake, 72, 80);
    trial_close(&trial);
    table_free(&table);
}

static void about_one_later_attempt_in_five_goes_on_from_the_champion(void **state)
{
    (void)state;
    struct table table = multiplier_table(2);
    const struct search_settings settings = quiet_settings(1, 1);
    struct trial trial;
    trial_open(&trial, &table, &settings);
    unsigned heirs = 0;
    const struct context context = context_of(trial.instance);
    for (uint32_t number = 100; number < 1100; number++)
        heirs += draw_strategy(&context, 0, number).source == SOURCE_CHAMPION;
    assert_in_range(heirs, 150, 250);
    trial_close(&trial);
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grown_circuit_is_guarded_only_while_right),
        cmocka_unit_test(selection_keeps_the_islands_awake),
        cmocka_unit_test(about_one_later_attempt_in_five_goes_on_from_the_champion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
