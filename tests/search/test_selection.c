/* The prefix sum, and selection within and among islands: on the CPU or, given "cuda", the GPU. */
#include "trial.h"

#include "core/memory.h"
#include "kernels/backend.h"
#include "kernels/engine.h"
#include "kernels/operators/select.h"
#include "search/selection.h"

#include <stdlib.h>

enum { HALF_LIFE = 100 };

static struct device device;

static struct backend *open_backend(void)
{
    struct error err;
    struct backend *backend = backend_create(&device, &err);
    assert_non_null(backend);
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
        struct backend *backend = open_backend();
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

/* Gives the back end one island, as population 0, and reviews it. */
static void review(struct backend *backend, unsigned size)
{
    const struct library library = {0};
    const struct problem problem = {.library = &library};
    const uint32_t words = record_layout(&problem, 0, 0).end;
    uint32_t *records = allocate((size_t)size * words, sizeof *records);
    struct task task = {.half_life = HALF_LIFE};
    struct summary summary = {0};
    struct error err;
    for (size_t i = 0; i < size; i++)
        ((struct walker *)(records + i * words))->fitness = HALF_LIFE * halvings_of(i);
    assert_true(backend_add_population(backend, &problem, 1, size, &task.population, &err) &&
                backend_write_walkers(backend, task.population, words, records, &err) &&
                backend_review(backend, &task, 1, &summary, &err));
    assert_int_equal(summary.walkers, size);
    free(records);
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
        struct backend *backend = open_backend();
        uint32_t *sums = allocate(size, sizeof *sums);
        uint8_t *offspring = allocate(size, 1);
        struct error err;
        review(backend, size);
        assert_true(engine_copy(backend->engine, sums, backend->populations->weights,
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

/* The islands are split in two, as over two ranks. */
static uint8_t *select_split_islands(unsigned islands, unsigned split)
{
    uint64_t *sums = allocate(islands, sizeof *sums);
    uint8_t *offspring = allocate(islands, 1);
    struct backend *backend = open_backend();
    struct error err;
    /* This scale makes the total weight a multiple of the number of islands. */
    for (unsigned island = 0; island < islands; island++)
        sums[island] =
            (uint64_t)islands * selection_weight(HALF_LIFE * halvings_of(island), HALF_LIFE);
    assert_true(backend_prefix_sum(backend, sums, split, &err) &&
                backend_prefix_sum(backend, sums + split, islands - split, &err));
    for (unsigned island = split; split && island < islands; island++)
        sums[island] += sums[split - 1];
    const uint64_t step = sums[islands - 1] / islands;
    for (unsigned island = 0; island < islands; island++)
        offspring[island] = count_pointers((struct comb){step / 3, step},
                                           island ? sums[island - 1] : 0, sums[island]);
    backend_destroy(backend);
    free(sums);
    return offspring;
}

static void islands_have_offspring_by_weight_however_they_are_split(void **state)
{
    (void)state;
    static const unsigned counts[] = {1, 2, 3, 33, 257, 1000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        uint8_t *together = select_split_islands(counts[i], 0);
        uint8_t *apart = select_split_islands(counts[i], counts[i] / 3 + 1);
        assert_in_proportion(together, counts[i], counts[i]);
        assert_memory_equal(apart, together, counts[i]);
        free(together);
        free(apart);
    }
}

int main(int argc, char **argv)
{
    if (!open_test_device(argc, argv, &device))
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prefix_sum_equals_a_serial_one),
        cmocka_unit_test(walkers_have_offspring_by_weight),
        cmocka_unit_test(islands_have_offspring_by_weight_however_they_are_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
