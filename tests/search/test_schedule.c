/* The heat, the selection and the room for rows that an attempt gets as it ages. */
#include "trial.h"

#include "search/jobs.h"
#include "search/schedule.h"

enum { CYCLE = 256, CROWD = 1024, HOT = 600, SMALL = 100, LARGE = 400 };

/* Only the fields that the schedule reads are set. */
static struct instance instance_of(unsigned walkers)
{
    return (struct instance){.settings = quiet_settings(walkers, 1),
                             .encoding.pricing.gate_cost = 1};
}

static struct attempt attempt_of(uint32_t gates)
{
    return (struct attempt){
        .strategy.hot = HOT, .cycle_length = CYCLE, .census.sum = {.islands = 1, .gates = gates}};
}

static unsigned count_heatings(struct instance *instance, const struct attempt *attempt)
{
    unsigned heatings = 0;
    uint32_t last = COLD;
    for (instance->status.epochs = 0; instance->status.epochs < CYCLE; instance->status.epochs++) {
        const uint32_t temperature = attempt_temperature(instance, attempt);
        assert_in_range(temperature, COLD, HOT);
        heatings += temperature > last;
        last = temperature;
    }
    assert_in_range(last, COLD, COLD + 2);
    return heatings;
}

static void a_crowd_cools_in_pulses_unless_its_goal_is_bounded(void **state)
{
    (void)state;
    struct instance few = instance_of(2), crowd = instance_of(CROWD);
    const struct attempt small = attempt_of(SMALL), large = attempt_of(LARGE);
    assert_int_equal(count_heatings(&few, &small), 1);
    assert_int_equal(count_heatings(&crowd, &small), 8);
    assert_int_equal(count_heatings(&crowd, &large), 4);
    crowd.settings.goal.bounds.max_depth = 9;
    assert_int_equal(count_heatings(&crowd, &small), 1);
}

static void a_small_circuit_is_selected_only_after_a_cold_epoch(void **state)
{
    (void)state;
    struct instance instance = instance_of(CROWD);
    const struct attempt small = attempt_of(SMALL), large = attempt_of(LARGE);
    unsigned selections = 0;
    for (uint64_t epoch = 0; epoch < CYCLE; epoch++) {
        instance.status.epochs = epoch;
        const uint32_t temperature = attempt_temperature(&instance, &small);
        instance.status.epochs++;
        if (attempt_half_life(&instance, &small, 1) != NO_PRICE) {
            assert_int_equal(temperature, COLD);
            selections++;
        }
        assert_int_not_equal(attempt_half_life(&instance, &large, 1), NO_PRICE);
    }
    assert_int_equal(selections, 16);
}

/* In an attempt that gives each row one move a gate. */
static uint32_t rows_after(const struct table *table, unsigned epochs)
{
    struct search_settings settings = quiet_settings(2, 1);
    settings.start = START_NOTHING;
    struct trial trial;
    trial_open(&trial, table, &settings);
    struct attempt *attempt = trial.instance->archipelago.attempts + 1;
    attempt->strategy = (struct strategy){.moves_a_row = 1, .tilt = TILT_STEEP, .hot = HOT};
    trial_advance(&trial, epochs);
    const uint32_t rows = mean_rows(attempt);
    trial_close(&trial);
    return rows;
}

/* One binary digit of a sum of 15 inputs, whose weights are 1, 1 + step, 1 + 2 step and so on. */
static struct table digit_table(unsigned step, unsigned digit)
{
    enum { INPUTS = 15 };
    char column[(1 << INPUTS) + 1] = {0};
    for (unsigned row = 0; row < 1 << INPUTS; row++) {
        unsigned sum = 0;
        for (unsigned input = 0; input < INPUTS; input++)
            sum += (row >> input & 1) * (1 + step * input);
        column[row] = sum >> digit & 1 ? '1' : '0';
    }
    return table_from_text(INPUTS, (const char *const[]){column, NULL});
}

static void a_sample_outgrows_its_ration_only_if_the_circuit_generalises(void **state)
{
    (void)state;
    enum { EPOCHS = 81, RATION = 256 + 3 * (EPOCHS - 1) / 2 };
    struct table hard = digit_table(1, 6), majority = digit_table(0, 3);
    assert_int_equal(rows_after(&hard, EPOCHS), RATION);
    assert_true(rows_after(&majority, EPOCHS) > RATION + 50);
    table_free(&hard);
    table_free(&majority);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_cools_in_pulses_unless_its_goal_is_bounded),
        cmocka_unit_test(a_small_circuit_is_selected_only_after_a_cold_epoch),
        cmocka_unit_test(a_sample_outgrows_its_ration_only_if_the_circuit_generalises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
