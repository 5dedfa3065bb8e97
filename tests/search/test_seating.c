/* How walkers are shared out over a GPU. The plan is made on the host, so it needs none. */
#include "trial.h"

#include "core/memory.h"
#include "kernels/seating.h"

#include <stdlib.h>

static const struct gpu_room room = {132, MULTIPROCESSOR_BYTES / 4, 40 << 20};
static const struct population population = {
    .problem = {.inputs = 10, .outputs = 4, .block_words = 32}};
static const struct job jobs[] = {{.use_xor = true}, {.mapped_cost = true}};

/* Arenas follow each other, so none overlaps another. Returns where the block's global ones end. */
static size_t check_block(const struct launch *launch, const struct seat *seats,
                          const struct task *tasks, size_t global_end, uint64_t *seated)
{
    uint32_t shared_end = 0;
    for (uint32_t warp = 0; warp < MULTIPROCESSOR_WALKERS; warp++) {
        const struct seat seat = seats[warp];
        if (seat.task == NO_TASK)
            continue;
        const struct task *task = tasks + seat.task;
        const struct arena_layout at =
            arena_layout(&population.problem, jobs + task->job, task, ARENA_COLUMN_PADDING);
        const uint32_t shared = launch->home == HOME_GLOBAL  ? 0
                                : launch->home == HOME_SPLIT ? at.bounds
                                                             : at.end;
        assert_true(warp < launch->warps && seat.shared_at == shared_end &&
                    seat.global_at == global_end);
        assert_true(launch->home != HOME_SHARED_PLAIN || !jobs[task->job].mapped_cost);
        assert_false(seated[seat.task] >> seat.walker & 1);
        seated[seat.task] |= (uint64_t)1 << seat.walker;
        shared_end += shared;
        global_end += at.end - shared;
    }
    assert_true(shared_end <= launch->shared_words && launch->shared_words <= room.shared_words);
    return global_end;
}

/* Returns how many blocks it takes. */
static size_t seat_and_check(const struct task *tasks, size_t count)
{
    const struct orders orders = {.jobs = jobs, .tasks = tasks, .num_tasks = count};
    struct seating seating = seat_walkers(&room, &population, &orders);
    uint64_t *seated = allocate(count, sizeof *seated);
    for (const struct launch *launch = seating.launches;
         launch < seating.launches + seating.num_launches; launch++) {
        size_t global_end = 0;
        for (size_t block = launch->first_block; block < launch->first_block + launch->blocks;
             block++)
            global_end = check_block(launch, seating.seats + block * MULTIPROCESSOR_WALKERS, tasks,
                                     global_end, seated);
        assert_int_equal(global_end, launch->global_words);
        assert_true(launch->blocks == 1 || global_end <= room.global_words);
    }
    for (size_t i = 0; i < count; i++)
        assert_int_equal(seated[i], ((uint64_t)1 << tasks[i].walkers) - 1);
    const size_t blocks = seating.num_blocks;
    free(seated);
    seating_free(&seating);
    return blocks;
}

static void every_walker_has_a_seat_and_an_arena_of_its_own(void **state)
{
    (void)state;
    static const uint32_t slots[] = {32, 64, 96, 320, 1024, 4096, 32768};
    struct task tasks[400];
    uint64_t seed = 1;
    for (size_t count = 1; count <= COUNT_OF(tasks); count += 57) {
        for (size_t i = 0; i < count; i++)
            tasks[i] = (struct task){.job = random_below(&seed, 2),
                                     .walkers = 1 + random_below(&seed, 40),
                                     .slots = slots[random_below(&seed, COUNT_OF(slots))],
                                     .words = 8 + 8 * random_below(&seed, 16)};
        assert_true(seat_and_check(tasks, count) > 0);
    }
}

static void walkers_that_fit_on_average_take_one_wave(void **state)
{
    (void)state;
    struct task tasks[132 * MULTIPROCESSOR_WALKERS];
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        tasks[i] = (struct task){.walkers = 1, .slots = i < 200 ? 160 : 64, .words = 32};
    assert_int_equal(seat_and_check(tasks, COUNT_OF(tasks)), 132);
    for (size_t i = 0; i < 132; i++)
        tasks[i] = (struct task){.walkers = MULTIPROCESSOR_WALKERS, .slots = 64, .words = 32};
    assert_int_equal(seat_and_check(tasks, 132), 132);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_walker_has_a_seat_and_an_arena_of_its_own),
        cmocka_unit_test(walkers_that_fit_on_average_take_one_wave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
