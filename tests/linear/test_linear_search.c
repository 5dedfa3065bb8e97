/* The starts, the walks and the saved state of the linear search, on matrices of odd shapes. */
#include "core/memory.h"
#include "linear/elimination.h"
#include "linear/linear_search.h"
#include "linear/linear_state.h"
#include "tests/search/trial.h"

#include <stdlib.h>
#include <string.h>

/* With rows and columns that are empty, and rows that repeat. */
static struct matrix random_matrix(uint64_t *seed, unsigned height, unsigned width, unsigned odds)
{
    struct matrix matrix = {.height = height, .width = width};
    for (unsigned row = 0; row < height; row++) {
        for (unsigned column = 0; column < width; column++)
            if (random_below(seed, odds) == 0)
                row_flip(&matrix.rows[row], column);
        if (random_below(seed, 20) == 0)
            matrix.rows[row] = matrix.rows[random_below(seed, row + 1)];
    }
    return matrix;
}

/* By sums of rows, which is not how the search proves it. */
static void assert_computes(const struct circuit *circuit, const struct matrix *matrix)
{
    const uint32_t first = circuit_first_gate(circuit);
    struct bit_row *sums = allocate(first + circuit->num_gates, sizeof *sums);
    for (unsigned input = 0; input < matrix->width; input++)
        row_flip(&sums[1 + input], input);
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        assert_int_equal(circuit->gates[g].type, GATE_XOR);
        row_add(&sums[first + g], &sums[circuit->gates[g].a / 2]);
        row_add(&sums[first + g], &sums[circuit->gates[g].b / 2]);
    }
    for (unsigned row = 0; row < matrix->height; row++)
        assert_memory_equal(&sums[circuit->outputs[row] / 2], &matrix->rows[row], sizeof *sums);
    free(sums);
}

static struct linear_search *open_search(const struct matrix *matrix, unsigned max_depth)
{
    struct search_settings settings = quiet_settings(2, 2);
    settings.goal = (struct goal){.gates = gate_set_of("xor", NULL), .bounds.max_depth = max_depth};
    settings.tuning.linear_work = 100000;
    settings.tuning.linear_heat = settings.tuning.linear_cooling = 0;
    settings.tuning.linear_tries = 1;
    const struct device device = device_cpu(1);
    struct circuit trees = build_row_trees(matrix);
    struct error err;
    struct linear_search *search = linear_create(
        &device, ranks_alone(), (struct given_circuits){.netlist = &trees}, &settings, &err);
    assert_non_null(search);
    circuit_free(&trees);
    return search;
}

static void close_search(struct linear_search *search)
{
    struct ranks *ranks = search->ranks;
    linear_destroy(search);
    ranks_finish(ranks);
}

static void advance(struct linear_search *search, unsigned epochs)
{
    struct error err;
    while (epochs--)
        assert_int_equal(linear_epoch(search, NULL, &err), OUTCOME_DONE);
}

static void check_walkers(const struct matrix *matrix, unsigned max_depth)
{
    struct linear_search *search = open_search(matrix, max_depth);
    advance(search, 2);
    for (unsigned k = 0; k < 4; k++) {
        assert_computes(&search->islands[k / 2].walkers[k % 2], matrix);
        assert_true(walk_accepts(&search->rules, &search->islands[k / 2].walkers[k % 2]));
    }
    assert_computes(&linear_champion(search)->circuit, matrix);
    close_search(search);
}

static void every_walker_stays_right(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned round = 0; round < 60; round++) {
        const unsigned height = 1 + random_below(&seed, 14);
        const unsigned width = round % 3 ? random_below(&seed, 14) : height;
        const struct matrix matrix = random_matrix(&seed, height, width, 2 + (round % 5));
        check_walkers(&matrix, round % 2 ? matrix_least_depth(&matrix) + (round % 7) : 0);
    }
    const struct matrix largest = random_matrix(&seed, MAX_LINEAR_OUTPUTS, MAX_LINEAR_INPUTS, 80);
    check_walkers(&largest, 0);
}

/* A product of few row additions is dense, and greedy sharing of sums would not see them. */
static void elimination_finds_factors(void **state)
{
    (void)state;
    enum { SIZE = 48, FACTORS = 150 };
    uint64_t seed = 2;
    struct matrix matrix = {.height = SIZE, .width = SIZE};
    for (unsigned row = 0; row < SIZE; row++)
        row_flip(&matrix.rows[row], row);
    for (unsigned k = 0; k < FACTORS; k++) {
        const unsigned target = random_below(&seed, SIZE);
        row_add(&matrix.rows[target], &matrix.rows[(target + 1 + random_below(&seed, 47)) % SIZE]);
    }
    const struct elimination_rules rules = {.thins_inverse = true};
    struct circuit circuit = build_by_elimination(&matrix, rules, (struct stream){1, 0}, NULL);
    struct circuit trees = build_row_trees(&matrix);
    assert_computes(&circuit, &matrix);
    assert_in_range(circuit.num_gates, 1, trees.num_gates * 2 / 3);
    circuit_free(&circuit);
    circuit_free(&trees);
}

static void a_stopped_epoch_changes_nothing(void **state)
{
    (void)state;
    uint64_t seed = 3;
    const struct matrix matrix = random_matrix(&seed, 12, 12, 2);
    struct linear_search *searches[] = {open_search(&matrix, 0), open_search(&matrix, 0)};
    struct error err;
    for (unsigned epoch = 0; epoch < 2; epoch++) {
        assert_int_equal(linear_epoch(searches[0], &(struct deadline){0}, &err), OUTCOME_STOPPED);
        advance(searches[0], 1);
    }
    advance(searches[1], 2);
    size_t counts[2];
    uint32_t *words[] = {linear_save(searches[0], counts), linear_save(searches[1], counts + 1)};
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(words[0], words[1], counts[0] * sizeof(uint32_t));
    for (unsigned k = 0; k < 2; k++) {
        free(words[k]);
        close_search(searches[k]);
    }
}

/* Some changes leave a walker that is well formed but wrong, as a collision of signatures would. */
static void damaged_words_never_give_a_wrong_champion(void **state)
{
    (void)state;
    uint64_t seed = 4;
    const struct matrix matrix = random_matrix(&seed, 8, 8, 2);
    struct linear_search *saved = open_search(&matrix, 0);
    advance(saved, 1);
    size_t count;
    uint32_t *words = linear_save(saved, &count);
    unsigned refused = 0;
    for (size_t at = 0; at < count; at += 2) {
        struct linear_search *search = open_search(&matrix, 0);
        struct error err;
        const uint32_t kept = words[at];
        words[at] = at % 3 ? 2 * random_below(&seed, 9) : random_below(&seed, UINT32_MAX);
        refused += !linear_restore(search, words, count, &err);
        words[at] = kept;
        advance(search, 1);
        assert_computes(&linear_champion(search)->circuit, &matrix);
        assert_computes(&search->best, &matrix);
        close_search(search);
    }
    assert_in_range(refused, 1, (count / 2) - 1);
    free(words);
    close_search(saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_walker_stays_right),
                                       cmocka_unit_test(elimination_finds_factors),
                                       cmocka_unit_test(a_stopped_epoch_changes_nothing),
                                       cmocka_unit_test(damaged_words_never_give_a_wrong_champion)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
