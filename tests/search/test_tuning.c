/* The search's constants: how they are set, and that the search survives all their ranges. */
#include "trial.h"

#include "core/memory.h"
#include "core/score.h"

#include <glib.h>

static void changes_are_read_and_written_alike(void **state)
{
    (void)state;
    struct tuning tuning = default_tuning, again = default_tuning;
    struct error err;
    assert_true(tuning_set(&tuning, "cold=150, first-cycle = 8,hottest=700", &err));
    g_autofree char *changes = tuning_changes(&tuning), *none = tuning_changes(&again);
    assert_string_equal(changes, "first_cycle=8,cold=150");
    assert_string_equal(none, "");
    assert_true(tuning_set(&again, changes, &err));
    assert_memory_equal(&again, &tuning, sizeof tuning);
}

static void bad_assignments_change_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"cold=1,warm=3", "no constant 'warm'"},
                                           {"cold=0", "from 1 to 5000"},
                                           {"cold=0.2", "whole number"},
                                           {"cold", "name=value"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct tuning tuning = default_tuning;
        struct error err;
        assert_false(tuning_set(&tuning, cases[i][0], &err));
        assert_message_has(&err, cases[i][1]);
        assert_memory_equal(&tuning, &default_tuning, sizeof tuning);
    }
}

/* Each constant is at its default or at either end of its range. */
static struct tuning extreme_tuning(uint64_t *seed)
{
    struct tuning tuning = default_tuning;
    struct error err;
    for (const struct tuning_row *row = tuning_table; row < tuning_table + TUNING_ROWS; row++) {
        const uint32_t values[] = {row->initial, row->low, row->high};
        g_autofree char *text = g_strdup_printf("%s=%u", row->name, values[random_below(seed, 3)]);
        assert_true(tuning_set(&tuning, text, &err));
    }
    tuning.epoch_work = 1000 + 4000 * random_below(seed, 2);
    return tuning;
}

static void any_values_in_range_give_right_circuits(void **state)
{
    (void)state;
    static const char *const bounds[] = {NULL, "wce=2", "mae=1", "rate=0.1"};
    struct table tables[] = {multiplier_table(2), multiplier_table(5)};
    uint64_t seed = 1;
    unsigned found = 0;
    for (unsigned round = 0; round < 64; round++) {
        const struct table *table = tables + (round % 7 == 0);
        struct search_settings settings = quiet_settings(9, 2);
        struct error err;
        settings.tuning = extreme_tuning(&seed);
        settings.selection_interval = 1;
        settings.goal.gates = gate_set_of(round % 3 ? "aig" : "nand,xor", NULL);
        settings.goal.bounds.max_depth = round % 5 ? 0 : 60;
        assert_true(!bounds[round % 4] ||
                    bounds_parse_error(&settings.goal.bounds, bounds[round % 4], &err));
        struct trial trial;
        trial_open(&trial, table, &settings);
        trial_advance(&trial, 12);
        const struct champion *champion = instance_champion(trial.instance, 0);
        assert_true(!champion->found ||
                    circuit_meets(&champion->circuit, table, &settings.goal, &err));
        found += champion->found;
        trial_close(&trial);
    }
    assert_true(found > 32);
    table_free(tables);
    table_free(tables + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_are_read_and_written_alike),
        cmocka_unit_test(bad_assignments_change_nothing),
        cmocka_unit_test(any_values_in_range_give_right_circuits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
