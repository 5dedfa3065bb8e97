/* A rank's walkers in the device's memory, and the requests that the host makes about them. */
#pragma once
#include "kernels/walker.h"

/* Walker w of island i has the index i * size + w. */
struct population {
    uint32_t islands, size;
    uint32_t record_stride, epoch_best_stride; /* words */
    uint32_t *records;                         /* as the last epoch left them */
    uint32_t *next_records;
    uint32_t *epoch_bests;
    uint32_t *seeds;   /* a record for each attempt */
    uint32_t *weights; /* each walker's in selection, summed along its island */
    uint32_t *ranking; /* each island's walkers, fittest first */
    struct summary *summaries;
};

/* Names a walker to copy out of an island, or one to copy in. */
struct shipment {
    uint32_t island; /* counted from the rank's first */
    uint32_t place;  /* in the ranking of the island it comes from */
    uint32_t box;    /* its position in the mailbox */
    struct hop hop;  /* for the pedigree, when it is copied in */
};

/* How one attempt's islands are weighed in global selection. */
struct pressure {
    uint32_t best_fitness, half_life;
    uint64_t scale; /* brings the attempt's total weight to its share */
};

enum { ASLEEP = 0xff }; /* in place of an island's attempt */

PORTABLE uint64_t island_weight(const struct pressure *pressures, uint8_t attempt, uint32_t fitness)
{
    if (attempt == ASLEEP)
        return 0;
    const struct pressure pressure = pressures[attempt];
    return selection_weight(fitness - pressure.best_fitness, pressure.half_life) * pressure.scale >>
           16;
}

/* Systematic resampling puts a pointer at `offset` and at every `step` after it. */
struct comb {
    uint64_t offset, step;
};

PORTABLE uint64_t pointers_below(struct comb comb, uint64_t weight)
{
    return (weight + comb.step - 1 - comb.offset) / comb.step;
}

/* How many pointers fall on an island, from the inclusive prefix sums of its rank's weights. */
PORTABLE uint8_t island_offspring(const uint64_t *sums, uint32_t island, uint64_t ranks_before,
                                  struct comb comb)
{
    const uint64_t count = pointers_below(comb, ranks_before + sums[island]) -
                           pointers_below(comb, ranks_before + (island ? sums[island - 1] : 0));
    return (uint8_t)(count < 255 ? count : 255);
}
