/* With the argument "cuda", the searches run on the GPU, and must equal the CPU's. */
#include "cells/cell_search.h"
#include "cells/cell_state.h"
#include "kernels/engine.h"
#include "technologies.h"
#include "tests/netlist/netlists.h"
#include "tests/search/trial.h"

#include <stdlib.h>

static struct device device;

struct cell_trial {
    struct circuit circuit;
    struct table table;
    struct search_settings settings;
    bool has_table;
    struct ranks *ranks;
};

static struct cell_trial open_trial(uint64_t seed, unsigned kind, unsigned inputs, bool has_table)
{
    struct cell_trial trial = {.circuit = random_netlist(&seed, inputs, 120, true),
                               .settings = quiet_settings(2, 2),
                               .has_table = has_table,
                               .ranks = ranks_alone()};
    trial.table = table_of(&trial.circuit);
    if (has_table)
        free_some_values(&seed, &trial.table, 10);
    trial.settings.goal.gates.technology = technologies + kind;
    trial.settings.selection_interval = 1;
    trial.settings.tuning.cell_work = 3000;
    trial.settings.tuning.cell_window_moves = 3;
    trial.settings.tuning.cell_cycle = 2;
    return trial;
}

static void close_trial(struct cell_trial *trial)
{
    ranks_finish(trial->ranks);
    table_free(&trial->table);
    circuit_free(&trial->circuit);
}

static struct cell_search *begin(const struct cell_trial *trial, const struct device *on)
{
    struct error err;
    struct cell_search *search =
        cell_search_create(on, trial->ranks, &trial->circuit.ports,
                           trial->has_table ? &trial->table : NULL, &trial->settings, &err);
    assert_non_null(search);
    cell_search_offer(search, &trial->circuit);
    return search;
}

static void advance(struct cell_search *search, unsigned epochs)
{
    struct error err;
    while (epochs--)
        assert_int_equal(cell_search_epoch(search, NULL, &err), OUTCOME_DONE);
}

static void assert_same_state(const struct cell_search *a, const struct cell_search *b)
{
    size_t counts[2];
    uint32_t *first = cell_search_save(a, counts), *second = cell_search_save(b, counts + 1);
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(first, second, *counts * sizeof *first);
    free(first);
    free(second);
}

/* Returns what the search saved. Every walker must be right, not only the best. */
static uint64_t run_checked(const struct cell_trial *trial, uint64_t max_delay)
{
    const struct technology *technology = trial->settings.goal.gates.technology;
    struct cell_search *search = begin(trial, &device);
    const struct champion *champion = cell_search_champion(search, 0);
    assert_true(champion->found);
    const uint64_t before = champion->size.cost;
    advance(search, 3);
    assert_network_is_right(champion->circuit.network, technology, &trial->table);
    const struct colony *colony = search->colonies;
    for (uint32_t i = 0; i < colony->islands * colony->population; i++) {
        assert_network_is_right(&colony->walkers[i].network, technology, &trial->table);
        assert_true(network_measure(&colony->walkers[i].network, technology).delay <= max_delay);
        struct network swept = network_copy(&colony->walkers[i].network);
        network_sweep(&swept);
        assert_int_equal(swept.num_cells, colony->walkers[i].network.num_cells);
        network_free(&swept);
    }
    if (device.kind == DEVICE_CUDA) {
        const struct device cpu = device_cpu(0);
        struct cell_search *twin = begin(trial, &cpu);
        advance(twin, 3);
        assert_same_state(search, twin);
        cell_search_destroy(twin);
    }
    const uint64_t saved = before - champion->size.cost;
    cell_search_destroy(search);
    return saved;
}

static void circuits_stay_right_and_shrink(void **state)
{
    (void)state;
    for (unsigned kind = 0; kind < NUM_TECHNOLOGIES; kind++)
        for (unsigned has_table = 0; has_table < 2; has_table++) {
            uint64_t saved = 0;
            for (unsigned inputs = 5; inputs <= 9; inputs += 4) {
                struct cell_trial trial = open_trial(inputs, kind, inputs, has_table);
                saved += run_checked(&trial, UINT64_MAX);
                close_trial(&trial);
            }
            assert_true(saved > 0);
        }
}

static const unsigned narrow_kinds[] = {LUT3, MUX_LIST, MAJORITY_LIST};

static void replace_circuit(struct cell_trial *trial, struct circuit circuit)
{
    circuit_free(&trial->circuit);
    table_free(&trial->table);
    trial->circuit = circuit;
    trial->table = table_of(&circuit);
}

/* From cold to so hot that the circuits fill all the room that they have. */
static void narrow_circuits_stay_right_at_any_heat(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 1; round < 72; round++) {
        struct cell_trial trial = open_trial(1, narrow_kinds[round % 3], 5, true);
        replace_circuit(&trial,
                        random_circuit(&seed, 3 + round % 4, 1 + random_below(&seed, 5), 16));
        free_some_values(&seed, &trial.table, round % 5 * 10);
        trial.settings.tuning.narrow_heat = 1 + random_below(&seed, 2500);
        trial.settings.tuning.narrow_gate_heat = trial.settings.tuning.narrow_heat;
        trial.settings.tuning.narrow_room = 0;
        trial.settings.tuning.cell_work = 10000;
        run_checked(&trial, UINT64_MAX);
        close_trial(&trial);
    }
}

/* Each cell reads the one before it and the next input. */
static void set_chain(struct cell_trial *trial, uint64_t function, uint32_t inputs)
{
    struct network chain = network_new(inputs, 1);
    uint32_t last = 1;
    for (uint32_t input = 2; input <= inputs; input++)
        last = network_add(&chain, (struct cell){function, {last, input}, 2, 0});
    *chain.outputs = 2 * last;
    replace_circuit(trial, circuit_from_network(&chain));
    network_free(&chain);
}

/* An AND's last input is of no account wherever the other two decide it. */
static void cold_narrow_luts_merge(void **state)
{
    (void)state;
    const uint64_t and = 0x8888888888888888, xor = 0x6666666666666666;
    for (unsigned is_xor = 0; is_xor < 2; is_xor++) {
        struct cell_trial trial = open_trial(1, LUT3, 5, true);
        set_chain(&trial, is_xor ? xor : and, 5);
        trial.settings.tuning.narrow_heat = 1;
        assert_int_equal(run_checked(&trial, UINT64_MAX), 2 * COST_SCALE);
        close_trial(&trial);
    }
}

static void a_lone_island_takes_a_better_seed(void **state)
{
    (void)state;
    struct cell_trial trial = open_trial(1, LUT3, 5, true);
    set_chain(&trial, 0x6666666666666666, 6);
    trial.settings.islands = 1;
    trial.settings.tuning.narrow_room = NARROW_NODES;
    trial.settings.tuning.cell_tries = 0; /* so that no move succeeds */
    struct cell_search *search = begin(&trial, &device);
    advance(search, 1);
    circuit_drop_network(&trial.circuit);
    cell_search_offer(search, &trial.circuit);
    assert_int_equal(search->colonies->walkers->network.num_cells, 5);
    advance(search, 1);
    assert_int_equal(search->colonies->walkers->network.num_cells, 3);
    cell_search_destroy(search);
    close_trial(&trial);
}

static void no_walker_passes_a_bound_that_it_met(void **state)
{
    (void)state;
    for (unsigned kind = 0; kind < NUM_TECHNOLOGIES; kind++)
        for (unsigned has_table = 0; has_table < 2; has_table++) {
            struct cell_trial trial = open_trial(kind, kind, 8, has_table);
            struct cell_search *search = begin(&trial, &device);
            const struct champion *mapped = cell_search_champion(search, 0);
            circuit_free(&trial.circuit);
            trial.circuit = circuit_copy(&mapped->circuit);
            trial.settings.goal.bounds.max_depth = mapped->size.depth;
            trial.settings.goal.bounds.max_delay = (uint32_t)mapped->size.delay;
            run_checked(&trial, mapped->size.delay);
            cell_search_destroy(search);
            close_trial(&trial);
        }
}

static void a_late_cell_is_replaced_by_a_stronger_one(void **state)
{
    (void)state;
    struct cell_trial trial = open_trial(1, SMALL_LIBRARY, 5, false);
    struct network slow = network_new(1, 1);
    *slow.outputs = 2 * network_add(&slow, (struct cell){0x5555555555555555, {1}, 1, 0});
    replace_circuit(&trial, circuit_from_network(&slow));
    trial.has_table = true;
    trial.settings.goal.bounds.max_delay = 29;
    struct cell_search *search = begin(&trial, &device);
    assert_false(cell_search_champion(search, 0)->found);
    advance(search, 1);
    assert_int_equal(cell_search_champion(search, 0)->size.cost, 24000);
    cell_search_destroy(search);
    network_free(&slow);
    close_trial(&trial);
}

static void a_restored_search_goes_on_alike(void **state)
{
    (void)state;
    for (unsigned has_table = 0; has_table < 2; has_table++) {
        struct error err;
        struct cell_trial trial = open_trial(3, has_table ? SMALL_LIBRARY : LUT4, 6, has_table);
        trial.settings.levels = 3;
        struct cell_search *search = begin(&trial, &device), *twin = begin(&trial, &device);
        advance(search, 4);
        size_t count;
        uint32_t *words = cell_search_save(search, &count);
        for (size_t cut = 0; cut < count; cut += 1 + count / 40)
            assert_false(cell_search_restore(twin, words, cut, &err));
        assert_true(cell_search_restore(twin, words, count, &err));
        advance(search, 4);
        advance(twin, 4);
        assert_same_state(search, twin);
        free(words);
        cell_search_destroy(twin);
        cell_search_destroy(search);
        close_trial(&trial);
    }
}

static bool visit_wrongly(struct backend *backend, const struct visit_launch *launch,
                          const struct deadline *deadline, struct error *err)
{
    const bool ok = cpu_engine.visit(backend, launch, deadline, err);
    for (const struct visit_task *task = launch->tasks; task < launch->tasks + launch->count;
         task++)
        for (uint32_t which = 0; which < 2; which++) {
            struct cell_record *record = (which ? best_record : last_record)(launch->results, task);
            *record_outputs(record) = *record_outputs(record) ? 0 : 1;
        }
    return ok;
}

static void a_wrong_window_is_caught_and_changes_nothing(void **state)
{
    (void)state;
    struct error err;
    const struct device cpu = device_cpu(1);
    struct cell_trial trial = open_trial(4, LUT4, 8, false);
    struct cell_search *search = begin(&trial, &cpu), *twin = begin(&trial, &cpu);
    struct engine faulty = cpu_engine;
    faulty.visit = visit_wrongly;
    search->studio.backend->engine = &faulty;
    assert_int_equal(cell_search_epoch(search, NULL, &err), OUTCOME_FAILED);
    assert_message_has(&err, "failed its proof");
    assert_same_state(search, twin);
    cell_search_destroy(twin);
    cell_search_destroy(search);
    close_trial(&trial);
}

int main(int argc, char **argv)
{
    if (!open_test_device(argc, argv, &device))
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circuits_stay_right_and_shrink),
        cmocka_unit_test(narrow_circuits_stay_right_at_any_heat),
        cmocka_unit_test(cold_narrow_luts_merge),
        cmocka_unit_test(a_lone_island_takes_a_better_seed),
        cmocka_unit_test(no_walker_passes_a_bound_that_it_met),
        cmocka_unit_test(a_late_cell_is_replaced_by_a_stronger_one),
        cmocka_unit_test(a_restored_search_goes_on_alike),
        cmocka_unit_test(a_wrong_window_is_caught_and_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
