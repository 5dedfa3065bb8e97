/* Which warp of a GPU takes which walker, and where its arena is. It changes no result. */
#pragma once
#include "kernels/arena.h"
#include "kernels/population.h"

/* Where a walker's arena is, and in shared memory its kind of goal, which decide the kernel. The
 * slowest are launched first. A split arena has its bookkeeping in shared memory, and its values in
 * global memory. */
enum home {
    HOME_GLOBAL,
    HOME_SPLIT,
    HOME_SHARED_NUMERIC,
    HOME_SHARED_MAPPED,
    HOME_SHARED_PLAIN,
    NUM_HOMES
};

#define NO_TASK UINT32_MAX

struct seat {
    uint32_t task, walker;
    uint32_t shared_at; /* words into the block's memory */
    uint64_t global_at; /* words into the launch's */
};

/* A block has MULTIPROCESSOR_WALKERS seats, the taken ones first. */
struct launch {
    enum home home;
    size_t first_block, blocks;
    uint32_t warps, shared_words; /* of its fullest blocks */
    size_t global_words;          /* of all its blocks */
};

struct seating {
    struct seat *seats;
    struct launch *launches; /* in the order of their homes */
    size_t num_blocks, num_launches;
};

struct gpu_room {
    uint32_t multiprocessors;
    uint32_t shared_words; /* that a block may have */
    size_t global_words;   /* that a launch may have, unless one block needs more */
};

struct seating seat_walkers(const struct gpu_room *room, const struct population *populations,
                            const struct orders *orders);
void seating_free(struct seating *seating);
