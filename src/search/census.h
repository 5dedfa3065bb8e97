/* From the islands' summaries to the attempts' census. */
#pragma once
#include "mpi/ranks.h"
#include "search/archipelago.h"

/* The islands of an instance that are on this rank. */
struct local_islands {
    struct ranks *ranks;
    struct block block;
    struct summary *summaries; /* of those that are awake */
};

/* Collective. `population` is the walkers of an island. */
void take_census(struct archipelago *archipelago, const struct local_islands *local,
                 unsigned population);

/* In words, over all ranks, by the census. */
uint32_t largest_record(const struct archipelago *archipelago);
