/* A search that is exported and imported goes on as if it had not been. */
#include "trial.h"

#include "core/memory.h"
#include "core/score.h"
#include "search/state.h"

#include <stdlib.h>

enum { FEW_EPOCHS = 4 };

struct snapshot {
    struct saved_search saved;
    struct champion champions[MAX_LEVELS];
    struct member *members;
    unsigned num_members;
};

static struct snapshot *take_snapshot(const struct trial *trial)
{
    struct snapshot *snapshot = allocate(1, sizeof *snapshot);
    struct error err;
    snapshot->num_members = trial->settings.islands * trial->settings.population;
    snapshot->members = allocate(snapshot->num_members, sizeof *snapshot->members);
    assert_true(instance_export_members(trial->instance, snapshot->members, &err));
    for (unsigned level = 0; level < trial->settings.levels; level++) {
        const struct champion *champion = instance_champion(trial->instance, level);
        snapshot->champions[level] = *champion;
        if (champion->found)
            snapshot->champions[level].circuit = circuit_copy(&champion->circuit);
    }
    snapshot->saved = (struct saved_search){.epochs = instance_status(trial->instance)->epochs,
                                            .moves = instance_status(trial->instance)->moves,
                                            .champions = snapshot->champions,
                                            .state_version = SEARCH_STATE_VERSION,
                                            .state = instance_export_state(trial->instance),
                                            .members = snapshot->members};
    return snapshot;
}

static void free_snapshot(struct snapshot *snapshot)
{
    for (unsigned i = 0; i < snapshot->num_members; i++) {
        circuit_free(&snapshot->members[i].circuit);
        free(snapshot->members[i].state.bytes);
    }
    for (unsigned level = 0; level < MAX_LEVELS; level++)
        circuit_free(&snapshot->champions[level].circuit);
    free(snapshot->members);
    free(snapshot->saved.state.bytes);
    free(snapshot);
}

static void assert_same_blob(struct blob a, struct blob b)
{
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.bytes, b.bytes, a.size);
}

static void assert_matches(const struct trial *trial, const struct snapshot *expected)
{
    struct snapshot *actual = take_snapshot(trial);
    assert_int_equal(actual->saved.epochs, expected->saved.epochs);
    assert_int_equal(actual->saved.moves, expected->saved.moves);
    for (unsigned level = 0; level < trial->settings.levels; level++)
        assert_same_champion(actual->champions + level, expected->champions + level);
    assert_same_blob(actual->saved.state, expected->saved.state);
    for (unsigned i = 0; i < actual->num_members; i++)
        assert_same_blob(actual->members[i].state, expected->members[i].state);
    free_snapshot(actual);
}

static void assert_champions_meet_their_bounds(const struct trial *trial, const struct table *table)
{
    for (unsigned level = 0; level < trial->settings.levels; level++) {
        const struct champion *champion = instance_champion(trial->instance, level);
        struct goal goal = trial->settings.goal;
        struct error err;
        goal.bounds = champion->bounds;
        assert_true(!champion->found || circuit_meets(&champion->circuit, table, &goal, &err));
    }
}

/* Before each epoch a second search is made from the unbroken one, and both take that epoch. */
static void assert_resumes_exactly(struct table table, struct search_settings settings,
                                   unsigned epochs)
{
    settings.topology = TOPOLOGY_RING;
    settings.migration_interval = 3;
    settings.selection_interval = 2;
    struct trial unbroken, resumed;
    struct error err;
    trial_open(&unbroken, &table, &settings);
    struct snapshot *snapshot = take_snapshot(&unbroken);
    for (unsigned epoch = 0; epoch < epochs; epoch++) {
        trial_open(&resumed, &table, &settings);
        assert_true(instance_import(resumed.instance, &snapshot->saved, &err));
        assert_matches(&resumed, snapshot);
        free_snapshot(snapshot);
        trial_advance(&unbroken, 1);
        trial_advance(&resumed, 1);
        snapshot = take_snapshot(&unbroken);
        assert_matches(&resumed, snapshot);
        assert_champions_meet_their_bounds(&resumed, &table);
        trial_close(&resumed);
    }
    free_snapshot(snapshot);
    trial_close(&unbroken);
    table_free(&table);
}

static struct search_settings bounded_settings(unsigned levels, const char *bound)
{
    struct search_settings settings = quiet_settings(levels, 1);
    struct error err;
    settings.levels = levels;
    assert_true(bounds_parse_error(&settings.goal.bounds, bound, &err));
    return settings;
}

static void with_selection_and_migration(void **state)
{
    (void)state;
    assert_resumes_exactly(multiplier_table(3), quiet_settings(6, 2), FEW_EPOCHS);
}

static void while_attempts_end_and_are_founded(void **state)
{
    (void)state;
    assert_resumes_exactly(multiplier_table(2), quiet_settings(1, 1), 100);
}

static void with_samples_of_a_larger_table(void **state)
{
    (void)state;
    struct search_settings settings = quiet_settings(1, 2);
    settings.start = START_NOTHING;
    assert_resumes_exactly(multiplier_table(6), settings, FEW_EPOCHS);
}

/* Circuits this large leave room for only one of an island's walkers. */
static void with_resting_walkers(void **state)
{
    (void)state;
    struct search_settings settings = quiet_settings(5, 3);
    settings.start = START_EXPANSION;
    assert_resumes_exactly(multiplier_table(5), settings, FEW_EPOCHS);
}

/* Pulses end, and the sweepers are selected, several times. */
static void with_sweepers(void **state)
{
    (void)state;
    struct search_settings settings = quiet_settings(16, 1);
    settings.tuning.sweep_gates = 1;
    settings.tuning.first_sweep_pulse = 3;
    settings.tuning.epoch_work = 4000;
    assert_resumes_exactly(multiplier_table(4), settings, 12);
}

static void with_a_gate_list_and_levels_of_depth(void **state)
{
    (void)state;
    struct search_settings settings = quiet_settings(2, 1);
    settings.goal.gates = gate_set_of("nand,nor,not", "not=0.5");
    settings.goal.bounds.max_depth = 9;
    settings.levels = 2;
    assert_resumes_exactly(multiplier_table(2), settings, FEW_EPOCHS);
}

static void with_a_mean_error(void **state)
{
    (void)state;
    struct search_settings settings = bounded_settings(1, "mae=1.5");
    settings.goal.number.is_signed = true;
    assert_resumes_exactly(multiplier_table(3), settings, FEW_EPOCHS);
}

/* The bounds lie so close that one level's champion may happen to meet the next one's. */
static void with_levels_of_error(void **state)
{
    (void)state;
    assert_resumes_exactly(multiplier_table(2), bounded_settings(4, "wce=4"), FEW_EPOCHS);
    assert_resumes_exactly(multiplier_table(2), bounded_settings(4, "rate=0.2"), FEW_EPOCHS);
}

/* A fifth of the rows contradict the others, so no circuit can meet the second level's bound. */
static void with_a_level_that_noise_rules_out(void **state)
{
    (void)state;
    struct table table;
    struct error err;
    assert_true(table_init_listed(&table, 2, 1, 20, &err));
    for (size_t row = 0; row < table.num_rows; row++) {
        table_set_input(&table, row, 0, row & 1);
        table_set_input(&table, row, 1, row & 2);
        table_set(&table, row, 0, (row % 4 == 3) != (row < 4) ? VALUE_1 : VALUE_0);
    }
    assert_resumes_exactly(table, bounded_settings(2, "rate=0.25"), FEW_EPOCHS);
}

struct pair {
    struct table table;
    struct snapshot *snapshot;
    struct trial fresh;
};

static int save_a_run(void **state)
{
    struct pair *pair = *state = allocate(1, sizeof *pair);
    struct search_settings settings = quiet_settings(1, 1);
    settings.start = START_EXPANSION;
    settings.tuning.sweep_gates = 1;
    pair->table = multiplier_table(3);
    trial_open(&pair->fresh, &pair->table, &settings);
    trial_advance(&pair->fresh, 3);
    pair->snapshot = take_snapshot(&pair->fresh);
    trial_close(&pair->fresh);
    trial_open(&pair->fresh, &pair->table, &settings);
    return 0;
}

static int drop_the_run(void **state)
{
    struct pair *pair = *state;
    trial_close(&pair->fresh);
    free_snapshot(pair->snapshot);
    table_free(&pair->table);
    free(pair);
    return 0;
}

static void another_version_goes_on_from_the_champion(void **state)
{
    struct pair *pair = *state;
    const struct saved_search saved = {.epochs = pair->snapshot->saved.epochs,
                                       .champions = pair->snapshot->champions,
                                       .state_version = SEARCH_STATE_VERSION + 1};
    const struct champion *champion = instance_champion(pair->fresh.instance, 0);
    struct error err;
    assert_true(saved.champions->size.gates < champion->size.gates);
    assert_true(instance_import(pair->fresh.instance, &saved, &err));
    assert_same_champion(champion, saved.champions);
    trial_advance(&pair->fresh, 1);
    assert_int_equal(instance_status(pair->fresh.instance)->epochs, saved.epochs + 1);
    assert_true(instance_island(pair->fresh.instance, 0).correct);
    assert_true(champion->size.gates <= saved.champions->size.gates);
    assert_champions_meet_their_bounds(&pair->fresh, &pair->table);
}

/* Another version's starts may have been better than this one's. */
static void a_champion_from_before_the_first_epoch_is_kept(void **state)
{
    struct pair *pair = *state;
    const struct saved_search saved = {.champions = pair->snapshot->champions,
                                       .state_version = SEARCH_STATE_VERSION};
    struct error err;
    assert_true(instance_import(pair->fresh.instance, &saved, &err));
    assert_same_champion(instance_champion(pair->fresh.instance, 0), saved.champions);
}

static void assert_import_refused(struct pair *pair, const char *reason)
{
    struct error err;
    assert_false(instance_import(pair->fresh.instance, &pair->snapshot->saved, &err));
    assert_message_has(&err, reason);
}

static void an_island_of_no_attempt_is_refused(void **state)
{
    struct pair *pair = *state;
    pair->fresh.instance->archipelago.attempt_of[0] = 100;
    free(pair->snapshot->saved.state.bytes);
    pair->snapshot->saved.state = instance_export_state(pair->fresh.instance);
    assert_import_refused(pair, "state is not valid");
}

static void damaged_parts_are_refused(void **state)
{
    struct pair *pair = *state;
    struct snapshot *snapshot = pair->snapshot;
    snapshot->members[0].state.size /= 2;
    assert_import_refused(pair, "circuit of island 0");
    /* The state ends with the last output of a sweeper. */
    ((uint8_t *)snapshot->saved.state.bytes)[snapshot->saved.state.size - 4] ^= 1;
    assert_import_refused(pair, "state is not valid");
    snapshot->saved.state.size--;
    assert_import_refused(pair, "wrong size");
    snapshot->champions[0].circuit.outputs[0] ^= 1;
    assert_import_refused(pair, "wrong on the table");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_selection_and_migration),
        cmocka_unit_test(while_attempts_end_and_are_founded),
        cmocka_unit_test(with_samples_of_a_larger_table),
        cmocka_unit_test(with_resting_walkers),
        cmocka_unit_test(with_sweepers),
        cmocka_unit_test(with_a_gate_list_and_levels_of_depth),
        cmocka_unit_test(with_a_mean_error),
        cmocka_unit_test(with_levels_of_error),
        cmocka_unit_test(with_a_level_that_noise_rules_out),
        cmocka_unit_test_setup_teardown(another_version_goes_on_from_the_champion, save_a_run,
                                        drop_the_run),
        cmocka_unit_test_setup_teardown(an_island_of_no_attempt_is_refused, save_a_run,
                                        drop_the_run),
        cmocka_unit_test_setup_teardown(damaged_parts_are_refused, save_a_run, drop_the_run),
        cmocka_unit_test_setup_teardown(a_champion_from_before_the_first_epoch_is_kept, save_a_run,
                                        drop_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
