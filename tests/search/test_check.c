/* The kernels' check against the plain evaluator. */
#include "rig.h"

#include "core/memory.h"
#include "core/score.h"
#include "kernels/operators/check.h"
#include "search/sensitivity.h"

#include <math.h>

struct shape {
    unsigned inputs, outputs, listed_rows, free_row_percent;
};

/* Less than a word, one block, several blocks, and a full table that is checked as a list. */
static const struct shape shapes[] = {
    {1, 1, 0, 0},   {3, 2, 0, 0},  {7, 32, 0, 0},    {10, 5, 0, 20},    {13, 4, 0, 0},
    {11, 3, 0, 90}, {30, 6, 1, 0}, {30, 6, 700, 10}, {70, 32, 1025, 0}, {5, 3, 2500, 0},
};

static struct table table_in_shape(const struct shape *shape, uint64_t *seed)
{
    struct circuit circuit = random_circuit(seed, shape->inputs, shape->outputs, 60);
    struct table table = shape->listed_rows ? listed_table_of(seed, &circuit, shape->listed_rows)
                                            : table_of(&circuit);
    for (size_t row = 0; row < table.num_rows; row++)
        if (random_below(seed, 100) < shape->free_row_percent)
            for (unsigned output = 0; output < shape->outputs; output++)
                table_set(&table, row, output, VALUE_FREE);
    circuit_free(&circuit);
    return table;
}

struct comparison {
    struct rig rig;
    struct score score;
};

static void compare_with_random_circuit(struct comparison *comparison, const struct table *table,
                                        const struct goal *goal, uint64_t *seed)
{
    struct circuit circuit =
        random_circuit(seed, table->ports.num_inputs, table->ports.num_outputs, 60);
    circuit_score(&circuit, table, goal->number, &comparison->score);
    rig_open(&comparison->rig, table, goal, &circuit, 0, *seed);
    circuit_free(&circuit);
}

static struct verdict check_within(struct workspace *ws, uint32_t tolerance, bool any_row)
{
    return check(ws, (struct leeway){tolerance, 0}, (struct coverage){.any_row = any_row});
}

static uint32_t over_means(const struct job *job, struct verdict verdict)
{
    return means_exceeded(&verdict.totals, most_totals(job));
}

static void counts_the_wrong_rows(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 4 * COUNT_OF(shapes); round++) {
        uint64_t seed = round << 20;
        const size_t variant = round / COUNT_OF(shapes);
        const struct goal goal = goal_of(variant % 2 ? "aig" : "xaig", NULL, NULL);
        struct table table = table_in_shape(shapes + round % COUNT_OF(shapes), &seed);
        free_some_values(&seed, &table, variant / 2 * 40);
        struct comparison comparison;
        compare_with_random_circuit(&comparison, &table, &goal, &seed);
        const struct verdict verdict = check_within(&comparison.rig.ws, 0, false);
        assert_int_equal(verdict.loss, comparison.score.wrong_rows);
        assert_int_equal(verdict.failing_rows, comparison.score.wrong_rows);
        assert_int_equal(verdict.row == NO_ROW, !comparison.score.wrong_rows);
        assert_int_equal(check_within(&comparison.rig.ws, 0, true).loss > 0, verdict.loss > 0);
        rig_close(&comparison.rig);
        table_free(&table);
    }
}

static void sums_and_bounds_the_error(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 4 * COUNT_OF(shapes); round++) {
        uint64_t seed = round << 20;
        const size_t variant = round / COUNT_OF(shapes);
        struct goal goal = goal_of("xaig", NULL, "mae=1,mse=1");
        goal.number = (struct number_format){variant % 2, variant / 2};
        struct table table = table_in_shape(shapes + round % COUNT_OF(shapes), &seed);
        struct comparison comparison;
        compare_with_random_circuit(&comparison, &table, &goal, &seed);
        struct workspace *ws = &comparison.rig.ws;
        const uint32_t worst = (uint32_t)comparison.score.worst_error;
        uint128 *most = comparison.rig.job.most_totals;
        for (unsigned tight = 0; tight < (worst ? 4 : 1); tight++) {
            most[MEAN_ABSOLUTE] = comparison.score.total_error - tight % 2;
            most[MEAN_SQUARED] = comparison.score.total_squared - tight / 2;
            assert_int_equal(over_means(ws->job, check_within(ws, 0, false)), tight);
        }
        assert_int_equal(check_within(ws, 0, false).failing_rows, comparison.score.wrong_rows);
        assert_int_equal(check_within(ws, worst, false).failing_rows, 0);
        assert_true(!worst || check_within(ws, worst - 1, false).failing_rows > 0);
        rig_close(&comparison.rig);
        table_free(&table);
    }
}

/* Each further bound passes at the circuit's own figure, and fails one below it. */
static void holds_the_row_limits(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 2 * COUNT_OF(shapes); round++) {
        uint64_t seed = round << 20;
        const struct goal goal = goal_of("xaig", NULL, "wce=1,mae=1,rate=1");
        struct table table = table_in_shape(shapes + round % COUNT_OF(shapes), &seed);
        struct comparison comparison;
        compare_with_random_circuit(&comparison, &table, &goal, &seed);
        const struct score *score = &comparison.score;
        struct job *job = &comparison.rig.job;
        job->most_totals[MEAN_ABSOLUTE] = score->total_error;
        for (unsigned tight = 0; tight < (score->wrong_rows ? 4 : 1); tight++) {
            job->worst.tolerance = (uint32_t)score->worst_error - tight % 2;
            job->wrong.weight = score->wrong_rows - tight / 2;
            const struct verdict verdict = check_within(&comparison.rig.ws, UINT32_MAX, false);
            assert_int_equal(verdict.over_limit, tight != 0);
            assert_int_equal(verdict.row != NO_ROW, tight != 0);
            assert_int_equal(verdict.row_is_exact, tight == 2);
            assert_true(tight % 2 || verdict.wrong_weight == score->wrong_rows);
        }
        rig_close(&comparison.rig);
        table_free(&table);
    }
}

static bool passes(const struct table *table, const struct goal *goal,
                   const struct circuit *circuit)
{
    struct rig rig;
    rig_open(&rig, table, goal, circuit, 0, 1);
    const struct verdict verdict = check_within(&rig.ws, rig.job.tolerance, true);
    const bool passed =
        verdict.loss <= rig.job.budget && !verdict.over_limit && !over_means(&rig.job, verdict);
    rig_close(&rig);
    return passed;
}

static void weigh_at_random(struct table *table, uint64_t *seed)
{
    table->weights = allocate(table->num_rows, sizeof *table->weights);
    for (size_t row = 0; row < table->num_rows; row++) {
        const uint32_t halvings = random_below(seed, 4);
        table->weights[row] = random_below(seed, UINT32_MAX) >> halvings;
    }
}

/* The kernels round weights up, so they may fail a circuit that is just within a bound. */
static void never_passes_what_the_plain_evaluator_fails(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 8 * COUNT_OF(shapes); round++) {
        uint64_t seed = round << 20;
        const size_t variant = round / COUNT_OF(shapes);
        const struct shape *shape = shapes + round % COUNT_OF(shapes);
        struct table table = table_in_shape(shape, &seed);
        if (variant / 4)
            weigh_at_random(&table, &seed);
        struct circuit circuit = random_circuit(&seed, shape->inputs, shape->outputs, 60);
        struct goal goal = goal_of("xaig", NULL, NULL);
        goal.number = (struct number_format){variant % 2, variant / 2 % 2};
        struct score score;
        circuit_score(&circuit, &table, goal.number, &score);
        EACH_METRIC (metric) {
            const double exact = score_error(&score, metric) * BOUND_SCALE;
            if (exact < BOUND_SCALE / 100.0 || exact > (double)metric_table[metric].limit / 2)
                continue;
            goal.bounds = (struct bounds){0};
            /* Weight over value keeps 9 bits, which is coarse for a light row. */
            const double rounding =
                table.weights && metric == METRIC_MRE ? BOUND_SCALE / 1024.0 : 0;
            bounds_add(&goal.bounds, metric, (uint64_t)fmax(exact * 1.02, exact + rounding));
            assert_true(passes(&table, &goal, &circuit));
            goal.bounds.exact_zero = true;
            assert_int_equal(passes(&table, &goal, &circuit), !score.wrong_zeros);
            goal.bounds.exact_zero = false;
            bounds_add(&goal.bounds, metric, (uint64_t)(exact * (1 - 1e-12)) - 1);
            assert_false(score_within(&score, &goal.bounds));
            assert_false(passes(&table, &goal, &circuit));
        }
        circuit_free(&circuit);
        table_free(&table);
    }
}

static void spoil_row(struct table *table, uint32_t row, unsigned outputs)
{
    for (unsigned output = 0; output < outputs; output++)
        table_set(table, row, output, table_get(table, row, output) == VALUE_0 ? VALUE_1 : VALUE_0);
}

/* One of two wrong rows is nearer the origin, and the other has fewer wrong outputs. */
static void picks_the_row_that_the_curriculum_asks_for(void **state)
{
    (void)state;
    enum { INPUTS = 12, OUTPUTS = 3 };
    const struct goal goal = goal_of("xaig", NULL, NULL);
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = round << 20;
        struct circuit circuit = random_circuit(&seed, INPUTS, OUTPUTS, 30);
        struct table table = table_of(&circuit);
        const uint32_t origin = random_below(&seed, 1 << INPUTS);
        const uint32_t near = origin ^ 1u << random_below(&seed, INPUTS);
        const uint32_t far = origin ^ 3u << random_below(&seed, INPUTS - 1);
        spoil_row(&table, near, 2 + round % 2);
        spoil_row(&table, far, 1);
        struct rig rig;
        rig_open(&rig, &table, &goal, &circuit, 0, seed);
        rig.job.origin = origin;
        rig.job.curriculum = CURRICULUM_NEAREST;
        assert_int_equal(check_within(&rig.ws, 0, false).row, near);
        rig.job.curriculum = CURRICULUM_LEAST_WRONG;
        assert_int_equal(check_within(&rig.ws, 0, false).row, far);
        rig.job.curriculum = CURRICULUM_RANDOM;
        const uint32_t row = check_within(&rig.ws, 0, false).row;
        assert_true(row == near || row == far);
        rig_close(&rig);
        table_free(&table);
        circuit_free(&circuit);
    }
}

/* A row that differs from the origin in two light inputs comes before one that differs in a heavy.
 */
static void weighs_the_inputs_in_a_distance(void **state)
{
    (void)state;
    enum { INPUTS = 12 };
    const struct goal goal = goal_of("xaig", NULL, NULL);
    for (uint64_t round = 0; round < 2 * (uint64_t)INPUTS; round++) {
        uint64_t seed = round << 20;
        struct circuit circuit = random_circuit(&seed, INPUTS, 1, 30);
        struct table table = table_of(&circuit);
        const uint32_t origin = random_below(&seed, 1 << INPUTS), heavy = round % INPUTS;
        const uint32_t near = origin ^ 1u << (heavy + 1) % INPUTS ^ 1u << (heavy + 2) % INPUTS;
        spoil_row(&table, near, 1);
        spoil_row(&table, origin ^ 1u << heavy, 1);
        struct rig rig;
        rig_open(&rig, &table, &goal, &circuit, 0, seed);
        rig.job.origin = origin;
        rig.job.curriculum = CURRICULUM_NEAREST;
        rig.job.distances[heavy] = 3;
        assert_int_equal(check_within(&rig.ws, 0, false).row, near);
        rig_close(&rig);
        table_free(&table);
        circuit_free(&circuit);
    }
}

/* The output is a parity where input 0 is 1, and constant elsewhere. */
static void takes_a_row_from_the_calm_part_first(void **state)
{
    (void)state;
    enum { INPUTS = 12 };
    const struct goal goal = goal_of("xaig", NULL, NULL);
    struct circuit circuit = circuit_new(INPUTS, 1);
    uint32_t parity = 4;
    for (uint32_t input = 2; input < INPUTS; input++)
        parity = circuit_add(&circuit, GATE_XOR, parity, 2 * (input + 1));
    circuit.outputs[0] = circuit_add(&circuit, GATE_AND, parity, 2);
    for (uint64_t round = 0; round < 10; round++) {
        uint64_t seed = round << 20;
        struct table table = table_of(&circuit);
        const uint32_t calm = 2 * random_below(&seed, 1 << (INPUTS - 1));
        spoil_row(&table, calm, 1);
        for (unsigned i = 0; i < 5; i++)
            spoil_row(&table, 2 * random_below(&seed, 1 << (INPUTS - 1)) + 1, 1);
        struct rig rig;
        rig_open(&rig, &table, &goal, &circuit, 0, seed);
        rig.job.curriculum = CURRICULUM_LEAST_SENSITIVE;
        assert_int_equal(check_within(&rig.ws, 0, false).row, calm);
        assert_int_equal(rig.encoding.least_sensitive_row % 2, 0);
        rig_close(&rig);
        table_free(&table);
    }
    circuit_free(&circuit);
}

/* In a AND (b OR (c AND ...)) each input matters less than the one before. */
static void ranks_the_inputs_by_influence(void **state)
{
    (void)state;
    enum { INPUTS = 9, STEP = 4 };
    struct circuit circuit = circuit_new(INPUTS, 1);
    uint32_t chain = 2 * ((INPUTS - 1) * STEP % INPUTS + 1);
    for (uint32_t place = INPUTS - 1; place-- > 0;)
        chain = circuit_add(&circuit, GATE_AND, chain ^ 1, 2 * (place * STEP % INPUTS + 1));
    circuit.outputs[0] = chain;
    struct table table = table_of(&circuit);
    uint8_t places[INPUTS];
    rank_inputs(&table, places);
    for (uint32_t place = 0; place < INPUTS - 2; place++) /* the last two matter equally */
        assert_int_equal(places[place * STEP % INPUTS], place);
    table_free(&table);
    circuit_free(&circuit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_the_wrong_rows),
        cmocka_unit_test(sums_and_bounds_the_error),
        cmocka_unit_test(holds_the_row_limits),
        cmocka_unit_test(never_passes_what_the_plain_evaluator_fails),
        cmocka_unit_test(picks_the_row_that_the_curriculum_asks_for),
        cmocka_unit_test(weighs_the_inputs_in_a_distance),
        cmocka_unit_test(takes_a_row_from_the_calm_part_first),
        cmocka_unit_test(ranks_the_inputs_by_influence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
