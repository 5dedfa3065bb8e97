/* The prefix sum, and selection within and among islands: on the CPU or, given "cuda", the GPU. */
#include "rig.h"

#include "core/memory.h"
#include "kernels/engine.h"
#include "kernels/operators/select.h"

#include <stdio.h>
#include <stdlib.h>

enum { HALF_LIFE = 100, SKIPPED = 77 };

static struct device device;

static struct backend *open_backend(unsigned islands, unsigned population)
{
    const struct goal goal = goal_of("xaig", NULL, NULL);
    struct table table = table_from_text(1, (const char *[]){"01", NULL});
    struct encoding encoding;
    struct error err;
    encoding_init(&encoding, &table, &goal);
    struct backend *backend = backend_create(&device, &encoding.problem, islands, population, &err);
    assert_non_null(backend);
    encoding_free(&encoding);
    table_free(&table);
    return backend;
}

static void assert_prefix_sum(struct backend *backend, size_t count)
{
    const struct engine *engine = backend->engine;
    struct error err;
    /* The value past the end must be left alone. */
    const size_t bytes = (count + 1) * sizeof(uint64_t);
    uint64_t *values = allocate(bytes, 1), *sums = allocate(bytes, 1);
    uint64_t *placed = engine->allocate(bytes, &err), seed = count, sum = 0;
    for (size_t i = 0; i <= count; i++)
        values[i] = (uint64_t)random_below(&seed, UINT32_MAX) * random_below(&seed, 4);
    assert_true(placed && engine_copy(engine, placed, values, bytes, &err) &&
                engine->prefix_sum(backend, placed, count, &err) &&
                engine_copy(engine, sums, placed, bytes, &err));
    for (size_t i = 0; i < count; i++)
        values[i] = sum += values[i];
    assert_memory_equal(sums, values, bytes);
    engine->release(placed);
    free(values);
    free(sums);
}

static void prefix_sum_equals_a_serial_one(void **state)
{
    (void)state;
    static const size_t lengths[] = {0,    1,    2,    3,     31,    32,    33,    255,   257,
                                     1023, 1025, 4099, 16383, 16384, 16385, 65537, 100003};
    static const unsigned thread_counts[] = {7, 3, 2, 1};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        device.threads = thread_counts[i];
        struct backend *backend = open_backend(1, 1);
        for (size_t k = 0; k < COUNT_OF(lengths); k++)
            assert_prefix_sum(backend, lengths[k]);
        backend_destroy(backend);
    }
}

/* Walker 0 is the fittest, and each other one has a half, a quarter or an eighth of its weight. */
static uint32_t halvings_of(size_t walker)
{
    return walker ? scramble((uint32_t)walker, 1) % 3 + 1 : 0;
}

static double weight_of(size_t walker)
{
    return 1.0 / (1 << halvings_of(walker));
}

static void review(struct backend *backend, size_t first_walker)
{
    const unsigned islands = backend->population.islands;
    uint32_t *record = allocate(max_record_words(&backend->problem), sizeof *record);
    struct task *tasks = allocate(islands, sizeof *tasks);
    struct summary *summaries = allocate(islands, sizeof *summaries);
    struct error err;
    for (size_t i = 0; i < (size_t)islands * backend->population.size; i++) {
        ((struct walker *)record)->fitness = HALF_LIFE * halvings_of(first_walker + i);
        assert_true(backend_write_walker(backend, i, record, &err));
    }
    for (unsigned island = 0; island < islands; island++)
        tasks[island] = (struct task){.island = island, .half_life = HALF_LIFE};
    assert_true(backend_review(backend, tasks, islands, summaries, &err));
    free(record);
    free(tasks);
    free(summaries);
}

/* Systematic resampling gives each the whole number just below or just above its share. */
static void assert_in_proportion(const uint8_t *offspring, unsigned count, unsigned children)
{
    double total = 0;
    unsigned all = 0;
    for (unsigned i = 0; i < count; i++) {
        total += weight_of(i);
        all += offspring[i];
    }
    assert_int_equal(all, children);
    for (unsigned i = 0; i < count; i++) {
        const double share = children * weight_of(i) / total;
        assert_true(share - 1 < offspring[i] && offspring[i] < share + 1);
    }
}

static void walkers_have_offspring_by_weight(void **state)
{
    (void)state;
    static const unsigned sizes[] = {1, 2, 3, 31, 33, 100, 1024};
    for (uint32_t round = 0; round < 3 * COUNT_OF(sizes); round++) {
        const unsigned size = sizes[round % COUNT_OF(sizes)];
        struct backend *backend = open_backend(1, size);
        uint32_t *sums = allocate(size, sizeof *sums);
        uint8_t *offspring = allocate(size, 1);
        struct error err;
        review(backend, 0);
        assert_true(engine_copy(backend->engine, sums, backend->population.weights,
                                size * sizeof *sums, &err));
        /* Large circuits leave room for fewer children than there were parents. */
        const unsigned children = round % 2 ? size : (size + 1) / 2;
        for (unsigned child = 0; child < children; child++) {
            const uint32_t parent =
                choose_parent(sums, size, child, children, (struct stream){round, 0});
            assert_true(parent < size);
            offspring[parent]++;
        }
        assert_in_proportion(offspring, size, children);
        free(sums);
        free(offspring);
        backend_destroy(backend);
    }
}

/* The islands are split over two back ends, as over two ranks. */
static uint8_t *select_islands(unsigned islands, unsigned split)
{
    const unsigned firsts[] = {0, split, islands};
    /* This scale makes the total weight a multiple of the number of islands. */
    const struct pressure pressures[MAX_ATTEMPTS] = {{0, HALF_LIFE, (uint64_t)islands << 16}};
    uint8_t *attempts = allocate(islands, 1), *offspring = allocate(islands, 1);
    struct backend *backends[2];
    uint64_t weights[2];
    struct error err;
    for (unsigned rank = 0; rank < 2; rank++) {
        backends[rank] = open_backend(firsts[rank + 1] - firsts[rank], 1);
        review(backends[rank], firsts[rank]);
        assert_true(backend_weigh(backends[rank], pressures, attempts, weights + rank, &err));
    }
    const uint64_t step = (weights[0] + weights[1]) / islands;
    for (unsigned rank = 0; rank < 2; rank++) {
        assert_true(backend_count_offspring(backends[rank], rank ? weights[0] : 0,
                                            (struct comb){step / 3, step}, offspring + firsts[rank],
                                            &err));
        backend_destroy(backends[rank]);
    }
    free(attempts);
    return offspring;
}

static void islands_have_offspring_by_weight_however_they_are_split(void **state)
{
    (void)state;
    static const unsigned counts[] = {1, 2, 3, 33, 257, 1000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        uint8_t *together = select_islands(counts[i], 0);
        uint8_t *apart = select_islands(counts[i], counts[i] / 3 + 1);
        assert_in_proportion(together, counts[i], counts[i]);
        assert_memory_equal(apart, together, counts[i]);
        free(together);
        free(apart);
    }
}

int main(int argc, char **argv)
{
    struct error why;
    device = device_cpu(1);
    if (argc > 1 && !device_count_gpus(&why)) {
        printf("skipped %s: %s\n", argv[1], why.message);
        return SKIPPED;
    }
    if (argc > 1 && !device_open_gpu(&device, 0, &why)) {
        puts(why.message);
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prefix_sum_equals_a_serial_one),
        cmocka_unit_test(walkers_have_offspring_by_weight),
        cmocka_unit_test(islands_have_offspring_by_weight_however_they_are_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
