/* What attempts begin from, and what it costs. */
#include "trial.h"

#include "core/memory.h"
#include "search/genes.h"
#include "search/state.h"
#include "search/strategies.h"

#include <stdlib.h>

static struct table parity_table(unsigned inputs)
{
    struct circuit circuit = circuit_new(inputs, 1);
    for (unsigned input = 0; input < inputs; input++)
        circuit.outputs[0] = circuit_xor(&circuit, circuit.outputs[0], input_literal(input));
    struct table table = table_of(&circuit);
    circuit_free(&circuit);
    return table;
}

static uint64_t first_cost(const struct table *table, const char *gates, const char *costs)
{
    struct search_settings settings = quiet_settings(1, 1);
    settings.goal.gates = gate_set_of(gates, costs);
    struct trial trial;
    trial_open(&trial, table, &settings);
    const uint64_t cost = instance_champion(trial.instance, 0)->size.cost;
    trial_close(&trial);
    return cost / COST_SCALE;
}

static void starts_heed_the_costs(void **state)
{
    (void)state;
    struct table parity = parity_table(6), product = multiplier_table(4);
    assert_int_equal(first_cost(&parity, "xaig", "xor=100"), 15);
    assert_int_equal(first_cost(&parity, "xaig", "xor=2"), 10);
    assert_int_equal(first_cost(&product, "xaig", "xor=100"), first_cost(&product, "aig", NULL));
    assert_true(first_cost(&parity, "and,or,xor,not", "xor=100") <= 30);
    table_free(&parity);
    table_free(&product);
}

static void attempts_begin_from_every_seed(void **state)
{
    (void)state;
    struct table table = multiplier_table(4);
    struct search_settings settings = quiet_settings(2, 1);
    struct error err;
    assert_true(bounds_parse_error(&settings.goal.bounds, "wce=20", &err));
    settings.goal.bounds.max_depth = 9;
    struct trial trial;
    trial_open(&trial, &table, &settings);
    const struct seeds *seeds = &trial.instance->seeds;
    uint32_t unused = 0;
    for (const struct seed *seed = seeds->all; seed < seeds->all + seeds->count; seed++)
        unused |= 1u << seed->source;
    assert_int_equal(seeds->count, 7); /* nothing, three exact ones, and three for the bounds */
    const struct context context = context_of(trial.instance);
    for (uint32_t number = 0; number < 500; number++) {
        struct attempt attempt = {.strategy = draw_strategy(&context, 0, number), .fresh = true};
        free(plant_attempt(&attempt, &context));
        const struct seed *seed = find_seed(seeds, attempt.strategy.source, 0);
        assert_true(!seed || attempt.seed_gates == seed->nodes.num_gates);
        unused &= ~(1u << attempt.strategy.source);
    }
    assert_int_equal(unused, 0);
    trial_close(&trial);
    table_free(&table);
}

static void a_circuit_that_start_leaves_out_is_only_the_champion(void **state)
{
    (void)state;
    uint64_t seed = 1;
    struct circuit circuit = random_circuit(&seed, 6, 3, 30);
    struct table table = table_of(&circuit);
    struct search_settings settings = quiet_settings(2, 1);
    settings.start = START_NOTHING;
    struct trial trial;
    trial_open(&trial, &table, &settings);
    const struct instance *instance = add_prepared(trial.batch, &table, &settings, &circuit);
    assert_true(instance_champion(instance, 0)->found);
    const struct context context = context_of(instance);
    for (uint32_t number = 0; number < 200; number++)
        assert_int_equal(draw_strategy(&context, 0, number).source, SOURCE_NOTHING);
    trial_close(&trial);
    table_free(&table);
    circuit_free(&circuit);
}

static uint32_t first_source(const struct table *table, const struct circuit *from)
{
    const struct search_settings settings = quiet_settings(2, 1);
    const struct device device = device_cpu(1);
    struct trial trial;
    trial_open_empty(&trial, &device);
    const struct instance *instance = add_prepared(trial.batch, table, &settings, from);
    const uint32_t source = instance->archipelago.attempts[0].strategy.source;
    trial_close(&trial);
    return source;
}

static void the_users_circuit_comes_first_unless_a_start_beats_it(void **state)
{
    (void)state;
    struct circuit lean = circuit_new(2, 1);
    lean.outputs[0] = circuit_xor(&lean, input_literal(0), input_literal(1));
    struct circuit poor = circuit_lower(&lean, false);
    struct table table = table_of(&lean);
    assert_int_equal(first_source(&table, &lean), SOURCE_USER);
    assert_int_equal(source_start(first_source(&table, &poor)), START_EXPANSION);
    poor.outputs[0] ^= 1;
    assert_int_equal(first_source(&table, &poor), SOURCE_USER);
    circuit_free(&lean);
    circuit_free(&poor);
    table_free(&table);
}

/* Returns the price that the champion would have had from its nodes alone. */
static uint32_t assert_genes_are_recovered(const struct instance *instance)
{
    const struct circuit *champion = &instance_champion(instance, 0)->circuit;
    uint8_t *genes = NULL;
    struct circuit nodes = recover_genes(&instance->pricing, champion, &genes);
    uint32_t *record = encode_circuit(&instance->encoding, &nodes, genes);
    struct circuit again = decode_in_gate_set(&instance->encoding, record);
    struct circuit bare = build_from_mappings(&instance->pricing, &nodes, NULL);
    const uint32_t price = pricing_total(&instance->pricing, &bare);
    assert_right_on_table(&again, instance->table);
    assert_true(pricing_total(&instance->pricing, &again) <= instance->champions.prices[0]);
    circuit_free(&nodes);
    circuit_free(&again);
    circuit_free(&bare);
    free(record);
    free(genes);
    return price;
}

static void going_on_from_a_champion_keeps_its_gates(void **state)
{
    (void)state;
    static const char *const sets[] = {"nand", "nand,nor,not", "and,or,xor,not", "andn,xor",
                                       "and,or,nand,nor,xor,xnor,orn"};
    struct table table = multiplier_table(3);
    unsigned dearer_without_genes = 0;
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        struct search_settings settings = quiet_settings(1, 1);
        settings.goal.gates = gate_set_of(sets[i], NULL);
        struct trial trial;
        trial_open(&trial, &table, &settings);
        for (unsigned round = 0; round < 4; round++) {
            trial_advance(&trial, 8);
            dearer_without_genes +=
                assert_genes_are_recovered(trial.instance) > trial.instance->champions.prices[0];
        }
        trial_close(&trial);
    }
    assert_true(dearer_without_genes > 0);
    table_free(&table);
}

static enum outcome prepare_monotone(const struct table *table, const char *bound,
                                     struct error *err)
{
    struct search_settings settings = quiet_settings(1, 1);
    settings.goal.gates = gate_set_of("and,or", NULL);
    assert_true(bounds_parse_error(&settings.goal.bounds, bound, err));
    const struct device device = device_cpu(1);
    struct trial trial;
    trial_open_empty(&trial, &device);
    const enum outcome outcome =
        instance_prepare(batch_add(trial.batch, table, &settings, NULL, err), NULL, err);
    trial_close(&trial);
    return outcome;
}

static void a_bound_that_allows_no_error_is_refused_like_none(void **state)
{
    (void)state;
    static const char *const bounds[] = {"wce=0", "mae=0", "mae=0.01", "rate=0", "rate=1%"};
    struct table table = parity_table(3);
    struct error err;
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        assert_int_equal(prepare_monotone(&table, bounds[i], &err), OUTCOME_FAILED);
        assert_message_has(&err, "not monotone");
    }
    assert_int_equal(prepare_monotone(&table, "rate=0.4", &err), OUTCOME_DONE);
    table_free(&table);
}

static void a_count_of_starts_repeats_a_stopped_preparation(void **state)
{
    (void)state;
    struct table table = multiplier_table(3);
    struct search_settings settings = quiet_settings(1, 1);
    for (unsigned starts = 0; starts <= 4; starts++) {
        struct trial trial;
        settings.tuning.starts = starts;
        settings.start = START_EXPANSION;
        trial_open(&trial, &table, &settings);
        assert_int_equal(instance_status(trial.instance)->starts_built, lesser(starts, 3));
        assert_int_equal(instance_champion(trial.instance, 0)->found, starts > 0);
        trial_advance(&trial, 1);
        trial_close(&trial);
    }
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starts_heed_the_costs),
        cmocka_unit_test(attempts_begin_from_every_seed),
        cmocka_unit_test(a_circuit_that_start_leaves_out_is_only_the_champion),
        cmocka_unit_test(the_users_circuit_comes_first_unless_a_start_beats_it),
        cmocka_unit_test(going_on_from_a_champion_keeps_its_gates),
        cmocka_unit_test(a_bound_that_allows_no_error_is_refused_like_none),
        cmocka_unit_test(a_count_of_starts_repeats_a_stopped_preparation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
