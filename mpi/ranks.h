/* The processes of a run. Every call but the accessors is collective.
 * A process that no launcher started is one rank. MPI's own failures end the job. */
#pragma once
#include "core/error.h"

#include <stddef.h>
#include <stdint.h>

struct ranks;

struct ranks *ranks_start(struct error *err);
/* One rank and no MPI, whoever started the process. */
struct ranks *ranks_alone(void);
void ranks_finish(struct ranks *ranks);

unsigned ranks_self(const struct ranks *ranks);
unsigned ranks_count(const struct ranks *ranks);

/* Items are dealt to the ranks in consecutive blocks, as evenly as can be. */
struct block {
    unsigned first, count;
};
struct block ranks_block(const struct ranks *ranks, unsigned rank, unsigned items);
unsigned ranks_owner(const struct ranks *ranks, unsigned item, unsigned items);

/* Element by element, in place. */
void ranks_min(struct ranks *ranks, uint64_t *values, size_t count);
void ranks_sum(struct ranks *ranks, uint64_t *values, size_t count);
void ranks_broadcast(struct ranks *ranks, unsigned root, void *bytes, size_t size);
/* `array` has `items` entries, of which each rank has filled its block. Fills in the others. */
void ranks_share_blocks(struct ranks *ranks, void *array, unsigned items, size_t item_size);

/* The ranks' half of the distributed prefix sum: given the sum of this rank's items, the sum over
 * the ranks before it and over all ranks. */
struct prefix {
    uint64_t before, total;
};
struct prefix ranks_prefix_sum(struct ranks *ranks, uint64_t local_sum);
