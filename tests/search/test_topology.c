/* Where migrants go. One attempt holds all the islands, and a walker's fitness tells its home. */
#include "trial.h"

#include "core/memory.h"
#include "search/exchange.h"
#include "search/review.h"

#include <stdlib.h>
#include <string.h>

enum { POPULATION = 2, MOST_ISLANDS = 17, UNFIT = 1000, NOBODY = UINT16_MAX };

static const unsigned island_counts[] = {1, 2, 3, 4, 5, 9, 16, 17};

static void settle_islands(struct instance *instance)
{
    const unsigned walkers = POPULATION * instance->settings.islands;
    const uint32_t words = record_layout(&instance->encoding.problem, 0, 0).end;
    uint32_t *records = allocate((size_t)walkers * words, sizeof *records);
    struct backend *backend = instance->batch->backend;
    struct error err;
    instance->archipelago.num_attempts = 1;
    instance->archipelago.has_walkers = true;
    memset(instance->archipelago.attempt_of, 0, instance->settings.islands);
    for (size_t i = 0; i < walkers; i++)
        ((struct walker *)(records + i * words))->fitness = i % POPULATION ? UNFIT : i / POPULATION;
    assert_true(place_instance(instance, &err) &&
                backend_write_walkers(backend, instance->population, words, records, &err) &&
                review_instances(backend, &instance, 1, &err));
    take_census(&instance->archipelago, &instance->local, POPULATION);
    free(records);
}

/* The island whose best walker has replaced this island's worst, or NOBODY. */
static uint32_t sender_to(struct instance *instance, uint32_t island)
{
    struct walker all[POPULATION * MOST_ISLANDS];
    const struct walker *walkers = all + (size_t)island * POPULATION;
    struct error err;
    assert_true(backend_read_walkers(instance->batch->backend, instance->population,
                                     sizeof *all / sizeof(uint32_t), (uint32_t *)all, &err));
    assert_int_equal(walkers[0].fitness, island);
    const struct walker *newcomer = walkers + 1;
    if (newcomer->fitness == UNFIT)
        return NOBODY;
    const struct hop hop = {(uint32_t)instance->status.epochs, newcomer->fitness, island,
                            HOP_MIGRATION};
    assert_int_equal(newcomer->pedigree.num_hops, 1);
    assert_memory_equal(newcomer->pedigree.hops, &hop, sizeof hop);
    return newcomer->fitness;
}

/* Every island must send to the one the same number of places on. Returns that number, or 0 if
 * nothing moved. */
static uint32_t step_of_round(enum topology topology, unsigned islands, unsigned round)
{
    struct table table = multiplier_table(1);
    struct search_settings settings = quiet_settings(islands, POPULATION);
    struct trial trial;
    struct error err;
    settings.topology = topology;
    settings.start = START_NOTHING;
    trial_open(&trial, &table, &settings);
    struct instance *instance = trial.instance;
    instance->status.epochs = round;
    settle_islands(instance);
    assert_true(exchange_between_islands(trial.batch, &err));
    const uint32_t first = sender_to(instance, 0);
    for (uint32_t island = 0; island < islands; island++)
        assert_int_equal(sender_to(instance, island),
                         first == NOBODY ? NOBODY : (first + island) % islands);
    trial_close(&trial);
    table_free(&table);
    return first == NOBODY ? 0 : islands - first;
}

static void a_ring_sends_to_the_next_island(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(island_counts); i++)
        for (unsigned round = 1; round <= 2; round++)
            assert_int_equal(step_of_round(TOPOLOGY_RING, island_counts[i], round),
                             island_counts[i] > 1);
}

static void a_torus_sends_down_and_across_in_turn(void **state)
{
    (void)state;
    static const unsigned widths[COUNT_OF(island_counts)] = {0, 1, 1, 2, 2, 3, 4, 4};
    for (size_t i = 0; i < COUNT_OF(island_counts); i++) {
        assert_int_equal(step_of_round(TOPOLOGY_TORUS, island_counts[i], 1), widths[i]);
        assert_int_equal(step_of_round(TOPOLOGY_TORUS, island_counts[i], 2), island_counts[i] > 1);
    }
}

static void a_random_topology_sends_to_every_other_island(void **state)
{
    (void)state;
    for (unsigned islands = 1; islands <= 4; islands++) {
        unsigned steps = 0;
        for (unsigned round = 1; round <= 24; round++)
            steps |= 1u << step_of_round(TOPOLOGY_RANDOM, islands, round);
        assert_int_equal(steps, islands == 1 ? 1 : (1u << islands) - 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_sends_to_the_next_island),
        cmocka_unit_test(a_torus_sends_down_and_across_in_turn),
        cmocka_unit_test(a_random_topology_sends_to_every_other_island),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
