/* One problem's walkers in a device's memory, and the requests that the host makes about them. */
#pragma once
#include "kernels/walker.h"

/* Walker w of island i has the index i * size + w. All pointers are the device's. */
struct population {
    struct problem problem;
    uint32_t islands, size;
    uint32_t record_stride, epoch_best_stride; /* words */
    uint32_t *records;                         /* as the last epoch left them */
    uint32_t *next_records;
    uint32_t *epoch_bests;
    uint32_t *weights; /* each walker's in selection, summed along its island */
    uint32_t *ranking; /* each island's walkers, fittest first */
};

/* An epoch's work. A task names its population and its job, and a job its seed. */
struct orders {
    const struct job *jobs;
    const struct task *tasks;
    const uint32_t *seeds;
    size_t num_jobs, num_tasks, seed_words;
};

enum ship_action { SHIP_PACK, SHIP_UNPACK, SHIP_PACK_EPOCH_BEST };

/* Names a record to copy out of an island into the mailbox, or from there into an island. */
struct shipment {
    uint32_t population;
    uint32_t island; /* counted from the rank's first */
    uint32_t place;  /* in the ranking of the island it comes from; of an epoch best, its walker */
    uint32_t box_words;
    uint64_t box;   /* where in the mailbox, in words */
    struct hop hop; /* for the pedigree, when it is copied in */
};
