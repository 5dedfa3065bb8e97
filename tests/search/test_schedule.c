/* The heat, the selection and the room for rows that an attempt gets as it ages. */
#include "trial.h"

#include "search/jobs.h"
#include "search/state.h"

enum { CYCLE = 256, CROWD = 1024, COLD = 200, HOT = 600, SMALL = 100, LARGE = 400 };

static struct schedule schedule_of(unsigned walkers)
{
    return (struct schedule){.tuning = &default_tuning, .walkers = walkers, .gate_cost = 1};
}

static struct attempt attempt_of(uint32_t gates)
{
    return (struct attempt){
        .strategy.hot = HOT, .cycle_length = CYCLE, .census.sum = {.islands = 1, .gates = gates}};
}

static unsigned count_heatings(struct schedule *schedule, const struct attempt *attempt)
{
    unsigned heatings = 0;
    uint32_t last = COLD;
    for (schedule->epoch = 0; schedule->epoch < CYCLE; schedule->epoch++) {
        const uint32_t temperature = attempt_temperature(schedule, attempt);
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
    struct schedule few = schedule_of(2), crowd = schedule_of(CROWD);
    const struct attempt small = attempt_of(SMALL), large = attempt_of(LARGE);
    assert_int_equal(count_heatings(&few, &small), 1);
    assert_int_equal(count_heatings(&crowd, &small), 8);
    assert_int_equal(count_heatings(&crowd, &large), 4);
    crowd.bounded = true;
    assert_int_equal(count_heatings(&crowd, &small), 1);
}

static void a_small_circuit_is_selected_only_after_a_cold_epoch(void **state)
{
    (void)state;
    struct schedule schedule = schedule_of(CROWD);
    const struct attempt small = attempt_of(SMALL), large = attempt_of(LARGE);
    unsigned selections = 0;
    for (uint64_t epoch = 0; epoch < CYCLE; epoch++) {
        schedule.epoch = epoch;
        const uint32_t temperature = attempt_temperature(&schedule, &small);
        schedule.epoch++;
        if (attempt_half_life(&schedule, &small, 1) != NO_PRICE) {
            assert_int_equal(temperature, COLD);
            selections++;
        }
        assert_int_not_equal(attempt_half_life(&schedule, &large, 1), NO_PRICE);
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

static void a_small_error_budget_is_released_too(void **state)
{
    (void)state;
    struct table table = multiplier_table(2);
    struct search_settings settings = quiet_settings(1, 1);
    struct error err;
    assert_true(bounds_parse_error(&settings.goal.bounds, "mae=4", &err));
    struct trial trial;
    trial_open(&trial, &table, &settings);
    struct context context = context_of(trial.instance);
    const struct attempt *attempt = trial.instance->archipelago.attempts;
    assert_int_equal(attempt_job(&context, attempt).most_totals[MEAN_ABSOLUTE], 0);
    /* Three quarters of the way, it is three quarters squared of 4 for each of 16 rows. */
    context.schedule.epoch = attempt->cycle_length / 2;
    assert_int_equal(attempt_job(&context, attempt).most_totals[MEAN_ABSOLUTE], 36);
    context.schedule.epoch = attempt->cycle_length - 1;
    assert_int_equal(attempt_job(&context, attempt).most_totals[MEAN_ABSOLUTE], 64);
    trial_close(&trial);
    table_free(&table);
}

static void a_wary_attempt_comes_to_weigh_an_xor_at_its_price(void **state)
{
    (void)state;
    struct table table = multiplier_table(2);
    const struct search_settings settings = quiet_settings(2, 1);
    struct trial trial;
    trial_open(&trial, &table, &settings);
    struct context context = context_of(trial.instance);
    const struct attempt *wary = trial.instance->archipelago.attempts, *other = wary + 1;
    const uint32_t price = trial.instance->pricing.xor_price;
    assert_int_equal(attempt_job(&context, wary).xor_cost, 3 * price);
    assert_int_equal(attempt_job(&context, other).xor_cost, price);
    context.schedule.epoch = wary->cycle_length - 1;
    assert_in_range(attempt_job(&context, wary).xor_cost, price, price + price / 10);
    trial_close(&trial);
    table_free(&table);
}

static void the_moves_of_the_leading_attempt_are_counted(void **state)
{
    (void)state;
    struct table table = multiplier_table(5);
    const struct search_settings settings = quiet_settings(2, 1);
    struct trial trial;
    trial_open(&trial, &table, &settings);
    trial_advance(&trial, 1);
    const struct attempt *built = trial.instance->archipelago.attempts, *growing = built + 1;
    const struct search_status *status = instance_status(trial.instance);
    assert_true(growing->growing && growing->census.sum.moves);
    assert_int_equal(status->leader_moves, built->census.sum.moves);
    assert_int_equal(status->moves, built->census.sum.moves + growing->census.sum.moves);
    trial_close(&trial);
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_cools_in_pulses_unless_its_goal_is_bounded),
        cmocka_unit_test(a_small_circuit_is_selected_only_after_a_cold_epoch),
        cmocka_unit_test(a_sample_outgrows_its_ration_only_if_the_circuit_generalises),
        cmocka_unit_test(a_small_error_budget_is_released_too),
        cmocka_unit_test(a_wary_attempt_comes_to_weigh_an_xor_at_its_price),
        cmocka_unit_test(the_moves_of_the_leading_attempt_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
