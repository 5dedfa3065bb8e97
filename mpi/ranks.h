/* The processes of a run. Every call but the accessors is collective.
 * communicator.h makes ranks from an MPI communicator. */
#pragma once
#include "core/deadline.h"
#include "core/error.h"

#include <stddef.h>
#include <stdint.h>

struct collectives;
struct ranks;

struct position {
    unsigned self, count;
};

/* Over a message-passing library; see collectives.h. The ranks own `group`. */
struct ranks *ranks_over(const struct collectives *collectives, void *group,
                         struct position among_all, struct position on_host);
/* One rank and no MPI, whoever started the process. */
struct ranks *ranks_alone(void);
void ranks_finish(struct ranks *ranks);

unsigned ranks_self(const struct ranks *ranks);
unsigned ranks_count(const struct ranks *ranks);
/* The same two among the ranks of this host. */
unsigned ranks_host_self(const struct ranks *ranks);
unsigned ranks_host_count(const struct ranks *ranks);
/* Whether they come from a communicator, as under mpirun or srun. */
bool ranks_launched(const struct ranks *ranks);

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
/* One item from each rank of this host, in their order. The caller frees the array. */
void *ranks_gather_on_host(struct ranks *ranks, const void *item, size_t size);

/* The ranks' half of the distributed prefix sum: given the sum of this rank's items, the sum over
 * the ranks before it and over all ranks. */
struct prefix {
    uint64_t before, total;
};
struct prefix ranks_prefix_sum(struct ranks *ranks, uint64_t local_sum);

/* A stretch of memory that goes to, or comes from, a rank. */
struct parcel {
    unsigned peer;
    void *bytes;
    size_t size;
};

/* Host memory; involves only the peers. At most one parcel a peer each way, of an agreed size. */
void ranks_exchange(struct ranks *ranks, const struct parcel *sends, size_t num_sends,
                    const struct parcel *receives, size_t num_receives);
/* Not collective. Lets MPI work while this rank waits for something else. */
void ranks_make_progress(struct ranks *ranks);

/* True if `ok` on every rank. If not, all get the error of the first rank that failed. */
bool ranks_agree(struct ranks *ranks, bool ok, struct error *err);
/* The same for a step that can be stopped: the worst of the ranks' outcomes. */
enum outcome ranks_worst_outcome(struct ranks *ranks, enum outcome own, struct error *err);

/* Not collective. Puts this rank's number and host before the message. */
void ranks_name_self(const struct ranks *ranks, struct error *err);
