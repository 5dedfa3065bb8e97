/* Where migrants go. One attempt holds all the islands, and a walker's fitness tells its home. */
#include "trial.h"

#include "core/memory.h"
#include "search/exchange.h"

#include <stdlib.h>
#include <string.h>

enum { POPULATION = 2, UNFIT = 1000, NOBODY = UINT16_MAX };

static const unsigned island_counts[] = {1, 2, 3, 4, 5, 9, 16, 17};

static void settle_islands(struct instance *instance, uint32_t *record)
{
    struct error err;
    instance->archipelago.num_attempts = 1;
    instance->archipelago.has_walkers = true;
    memset(instance->attempt_of, 0, instance->settings.islands);
    for (uint32_t i = 0; i < POPULATION * instance->settings.islands; i++) {
        ((struct walker *)record)->fitness = i % POPULATION ? UNFIT : i / POPULATION;
        assert_true(backend_write_walker(instance->backend, i, record, &err));
    }
    assert_true(review_islands(instance, &err));
    take_census(instance);
}

/* The island whose best walker has replaced this island's worst, or NOBODY. */
static uint32_t sender_to(struct instance *instance, uint32_t island)
{
    struct walker walkers[POPULATION];
    struct error err;
    assert_true(backend_read_walkers(instance->backend, (size_t)island * POPULATION, POPULATION,
                                     sizeof *walkers / sizeof(uint32_t), (uint32_t *)walkers,
                                     &err));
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
    uint32_t *record = encode_circuit(&instance->encoding, instance->sources + SOURCE_NOTHING);
    instance->status.epochs = round;
    settle_islands(instance, record);
    assert_true(migrate(instance, &err));
    const uint32_t first = sender_to(instance, 0);
    for (uint32_t island = 0; island < islands; island++)
        assert_int_equal(sender_to(instance, island),
                         first == NOBODY ? NOBODY : (first + island) % islands);
    free(record);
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
