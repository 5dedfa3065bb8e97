/* Many instances on one back end: on the CPU or, given "cuda", the GPU. */
#include "trial.h"

#include "core/clock.h"
#include "core/memory.h"
#include "core/score.h"

#include <stdlib.h>

static struct device device;

/* A table, how it is to be solved, and its instance in a crowded batch. */
struct entrant {
    struct table table;
    struct search_settings settings;
    struct instance *instance;
};

/* The lowest rows of the first output spell the number, so no two tables are alike. */
static void make_entrant(struct entrant *entrant, unsigned number)
{
    static const char *const gate_sets[] = {"xaig", "aig", "xaig", "nand", "and,or,xor,not"};
    uint64_t seed = number;
    struct circuit source = random_circuit(&seed, 4 + number % 2, 1 + number % 3, 12);
    entrant->table = table_of(&source);
    circuit_free(&source);
    for (unsigned row = 0; row < 12; row++)
        table_set(&entrant->table, row, 0, number >> row & 1 ? VALUE_1 : VALUE_0);
    struct search_settings *settings = &entrant->settings;
    struct error err;
    *settings = number % 16 ? quiet_settings(1 + number % 2, 1) : quiet_settings(6, 2);
    settings->goal.gates = gate_set_of(gate_sets[number % COUNT_OF(gate_sets)], NULL);
    assert_true(number % 7 || bounds_parse_error(&settings->goal.bounds, "wce=1", &err));
    settings->seed = number;
    settings->topology = TOPOLOGY_RING;
    settings->selection_interval = 2;
    settings->migration_interval = 3;
    settings->tuning.epoch_work = 8000;
    settings->tuning.first_cycle = 2;
}

static void enter(struct batch *batch, struct entrant *entrant)
{
    entrant->instance = add_prepared(batch, &entrant->table, &entrant->settings, NULL);
}

/* The reference is always on the CPU. */
static void assert_as_if_alone(const struct entrant *entrant, unsigned epochs)
{
    struct trial alone;
    struct error err;
    trial_open(&alone, &entrant->table, &entrant->settings);
    trial_advance(&alone, epochs);
    const struct champion *champion = instance_champion(entrant->instance, 0);
    assert_true(champion->found);
    assert_true(circuit_meets(&champion->circuit, &entrant->table, &entrant->settings.goal, &err));
    assert_same_champion(champion, instance_champion(alone.instance, 0));
    assert_int_equal(instance_status(entrant->instance)->epochs, epochs);
    assert_int_equal(instance_status(entrant->instance)->moves,
                     instance_status(alone.instance)->moves);
    trial_close(&alone);
}

static void a_thousand_tables_come_out_as_each_does_alone(void **state)
{
    (void)state;
    enum { TABLES = 1000, EPOCHS = 6 };
    struct entrant *entrants = allocate(TABLES, sizeof *entrants);
    struct trial crowd;
    trial_open_empty(&crowd, &device);
    uint64_t first_cost = 0, last_cost = 0;
    for (unsigned i = 0; i < TABLES; i++) {
        make_entrant(entrants + i, i);
        enter(crowd.batch, entrants + i);
        first_cost += instance_champion(entrants[i].instance, 0)->size.cost;
    }
    trial_advance(&crowd, EPOCHS);
    assert_in_range(batch_device_bytes(crowd.batch), 1, TABLES * 16 * 1024);
    for (unsigned i = 0; i < TABLES; i++) {
        assert_as_if_alone(entrants + i, EPOCHS);
        last_cost += instance_champion(entrants[i].instance, 0)->size.cost;
    }
    assert_true(last_cost < first_cost * 95 / 100);
    trial_close(&crowd);
    for (unsigned i = 0; i < TABLES; i++)
        table_free(&entrants[i].table);
    free(entrants);
}

static void instances_come_and_go_between_epochs(void **state)
{
    (void)state;
    enum { TABLES = 40, STAY = 7 };
    struct entrant entrants[TABLES];
    struct trial crowd;
    trial_open_empty(&crowd, &device);
    for (unsigned epoch = 0; epoch < TABLES + STAY; epoch++) {
        if (epoch >= STAY) {
            struct entrant *leaving = entrants + epoch - STAY;
            assert_as_if_alone(leaving, STAY);
            batch_remove(crowd.batch, leaving->instance);
            table_free(&leaving->table);
        }
        if (epoch < TABLES) {
            make_entrant(entrants + epoch, 8 * epoch + epoch % 3);
            enter(crowd.batch, entrants + epoch);
        }
        trial_advance(&crowd, 1);
    }
    assert_int_equal(batch_device_bytes(crowd.batch), 0);
    trial_close(&crowd);
}

/* Where the deadlines fall is up to the machine. Wherever they do, the result is the same. */
static void stopped_steps_leave_no_trace(void **state)
{
    (void)state;
    enum { EPOCHS = 3 };
    struct entrant entrant = {multiplier_table(8), quiet_settings(6, 1), NULL};
    entrant.settings.selection_interval = 1;
    struct trial hurried;
    struct error err;
    trial_open_empty(&hurried, &device);
    entrant.instance = batch_add(hurried.batch, &entrant.table, &entrant.settings, NULL, &err);
    for (unsigned step = 0; step <= EPOCHS; step++) {
        unsigned stops = 0;
        for (enum outcome outcome = OUTCOME_STOPPED; outcome == OUTCOME_STOPPED; stops++) {
            struct deadline deadline = NO_DEADLINE;
            deadline_hasten(&deadline, clock_seconds() + 1e-4 * (double)((1ull << 2 * stops) - 1));
            outcome = step ? batch_epoch(hurried.batch, &deadline, &err)
                           : instance_prepare(entrant.instance, &deadline, &err);
            assert_int_not_equal(outcome, OUTCOME_FAILED);
        }
        assert_true(stops > 1);
    }
    assert_as_if_alone(&entrant, EPOCHS);
    trial_close(&hurried);
    table_free(&entrant.table);
}

int main(int argc, char **argv)
{
    if (!open_test_device(argc, argv, &device))
        return SKIPPED;
    device.threads = 2;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_tables_come_out_as_each_does_alone),
        cmocka_unit_test(instances_come_and_go_between_epochs),
        cmocka_unit_test(stopped_steps_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
