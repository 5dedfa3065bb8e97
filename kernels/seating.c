/* With no more islands than multiprocessors, each has a block to itself, which the search has sized
 * it for. More are dealt out walker by walker, so that all multiprocessors are equally full. */
#include "kernels/seating.h"

#include "core/memory.h"

#include <stdlib.h>

/* A task's walkers, and what each of them needs. */
struct demand {
    uint32_t task, walkers;
    enum home home;
    uint32_t shared_words, global_words;
};

struct load {
    uint32_t warps, shared_words;
    size_t global_words;
};

/* The blocks of one home. */
struct grid {
    size_t blocks;
    struct seat *seats;
    struct load *loads;
};

static enum home shared_home(const struct problem *problem, const struct job *job)
{
    if (problem->numeric)
        return HOME_SHARED_NUMERIC;
    return job->mapped_cost ? HOME_SHARED_MAPPED : HOME_SHARED_PLAIN;
}

static struct demand demand_of(const struct gpu_room *room, const struct population *populations,
                               const struct orders *orders, uint32_t index)
{
    const struct task *task = orders->tasks + index;
    const struct job *job = orders->jobs + task->job;
    const struct problem *problem = &populations[task->population].problem;
    const struct arena_layout at = arena_layout(problem, job, task, ARENA_COLUMN_PADDING);
    if (at.end <= room->shared_words)
        return (struct demand){index, task->walkers, shared_home(problem, job), at.end, 0};
    if (at.bounds <= room->shared_words)
        return (struct demand){index, task->walkers, HOME_SPLIT, at.bounds, at.end - at.bounds};
    return (struct demand){index, task->walkers, HOME_GLOBAL, 0, at.end};
}

/* By home, and then the largest first. */
static int compare_demands(const void *left, const void *right)
{
    const struct demand *a = left, *b = right;
    if (a->home != b->home)
        return a->home < b->home ? -1 : 1;
    if (a->shared_words != b->shared_words)
        return a->shared_words > b->shared_words ? -1 : 1;
    return a->task < b->task ? -1 : a->task > b->task;
}

static struct grid grid_new(size_t blocks)
{
    const struct grid grid = {blocks,
                              allocate(blocks * MULTIPROCESSOR_WALKERS, sizeof(struct seat)),
                              allocate(blocks, sizeof(struct load))};
    for (size_t i = 0; i < blocks * MULTIPROCESSOR_WALKERS; i++)
        grid.seats[i].task = NO_TASK;
    return grid;
}

static void grid_free(struct grid *grid)
{
    free(grid->seats);
    free(grid->loads);
}

static bool take_seat(const struct gpu_room *room, struct grid *grid, size_t block,
                      const struct demand *demand, uint32_t walker)
{
    struct load *load = grid->loads + block;
    if (load->warps == MULTIPROCESSOR_WALKERS ||
        load->shared_words + demand->shared_words > room->shared_words)
        return false;
    grid->seats[block * MULTIPROCESSOR_WALKERS + load->warps++] =
        (struct seat){demand->task, walker, load->shared_words, load->global_words};
    load->shared_words += demand->shared_words;
    load->global_words += demand->global_words;
    return true;
}

static uint32_t most_in_a_block(const struct gpu_room *room, const struct demand *demand)
{
    return lesser(room->shared_words / greater(demand->shared_words, 1), MULTIPROCESSOR_WALKERS);
}

static struct grid seat_by_island(const struct gpu_room *room, const struct demand *first,
                                  const struct demand *end)
{
    size_t blocks = 0;
    for (const struct demand *demand = first; demand < end; demand++)
        blocks += (demand->walkers - 1) / most_in_a_block(room, demand) + 1;
    struct grid grid = grid_new(blocks);
    size_t block = 0;
    for (const struct demand *demand = first; demand < end; demand++, block++)
        for (uint32_t walker = 0; walker < demand->walkers; walker++)
            while (!take_seat(room, &grid, block, demand, walker))
                block++;
    return grid;
}

/* Back and forth over the blocks, so that those with the largest arenas also get the smallest. */
static bool deal(const struct gpu_room *room, struct grid *grid, const struct demand *first,
                 const struct demand *end)
{
    size_t turn = 0;
    for (const struct demand *demand = first; demand < end; demand++)
        for (uint32_t walker = 0; walker < demand->walkers; walker++, turn++) {
            const size_t along = turn % grid->blocks;
            const size_t block = turn / grid->blocks % 2 ? grid->blocks - 1 - along : along;
            if (!take_seat(room, grid, block, demand, walker))
                return false;
        }
    return true;
}

/* A wave is a block for each multiprocessor. This takes the fewest waves that the walkers fit. */
static struct grid seat_by_walker(const struct gpu_room *room, const struct demand *first,
                                  const struct demand *end)
{
    size_t walkers = 0;
    for (const struct demand *demand = first; demand < end; demand++)
        walkers += demand->walkers;
    const size_t wave = (size_t)room->multiprocessors * MULTIPROCESSOR_WALKERS;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a GPU has multiprocessors
    for (size_t waves = (walkers + wave - 1) / wave;; waves += 1 + waves / 8) {
        const size_t blocks = waves * room->multiprocessors;
        struct grid grid = grid_new(blocks < walkers ? blocks : walkers);
        if (deal(room, &grid, first, end))
            return grid;
        grid_free(&grid);
    }
}

static struct launch *begin_launch(struct seating *seating, enum home home)
{
    seating->launches =
        reallocate(seating->launches, seating->num_launches + 1, sizeof *seating->launches);
    struct launch *launch = seating->launches + seating->num_launches++;
    *launch = (struct launch){.home = home, .first_block = seating->num_blocks};
    return launch;
}

/* A home's launches follow each other, so they can use the same global memory. */
static void add_launches(const struct gpu_room *room, const struct grid *grid, enum home home,
                         struct seating *seating)
{
    seating->seats =
        reallocate(seating->seats, (seating->num_blocks + grid->blocks) * MULTIPROCESSOR_WALKERS,
                   sizeof *seating->seats);
    struct launch *launch = begin_launch(seating, home);
    for (size_t block = 0; block < grid->blocks; block++, seating->num_blocks++) {
        const struct load *load = grid->loads + block;
        if (launch->blocks && launch->global_words + load->global_words > room->global_words)
            launch = begin_launch(seating, home);
        for (uint32_t warp = 0; warp < MULTIPROCESSOR_WALKERS; warp++) {
            struct seat *seat =
                seating->seats + seating->num_blocks * MULTIPROCESSOR_WALKERS + warp;
            *seat = grid->seats[block * MULTIPROCESSOR_WALKERS + warp];
            seat->global_at += launch->global_words;
        }
        launch->blocks++;
        launch->warps = greater(launch->warps, load->warps);
        launch->shared_words = greater(launch->shared_words, load->shared_words);
        launch->global_words += load->global_words;
    }
}

struct seating seat_walkers(const struct gpu_room *room, const struct population *populations,
                            const struct orders *orders)
{
    const size_t count = orders->num_tasks;
    struct demand *demands = allocate(count, sizeof *demands);
    for (uint32_t i = 0; i < count; i++)
        demands[i] = demand_of(room, populations, orders, i);
    qsort(demands, count, sizeof *demands, compare_demands);
    struct seating seating = {0};
    for (const struct demand *first = demands, *end = first; first < demands + count; first = end) {
        while (end < demands + count && end->home == first->home)
            end++;
        struct grid grid = count <= room->multiprocessors ? seat_by_island(room, first, end)
                                                          : seat_by_walker(room, first, end);
        add_launches(room, &grid, first->home, &seating);
        grid_free(&grid);
    }
    free(demands);
    return seating;
}

void seating_free(struct seating *seating)
{
    free(seating->seats);
    free(seating->launches);
}
