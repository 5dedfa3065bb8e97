/* An NCCL communicator over all ranks, on each one's current GPU. Every wait has a deadline.
 * These functions exist only in a build WITH_NCCL. */
#pragma once
#include "mpi/ranks.h"

struct nccl_link;

/* Collective, and all ranks return the same; NULL on failure. NCCL connects two ranks only when
 * they first talk, so this tests every pair that is at most `reach` apart in the ring of ranks. */
struct nccl_link *nccl_link_open(struct ranks *ranks, unsigned reach, struct error *err);
/* Waits for no other rank. Accepts NULL. */
void nccl_link_close(struct nccl_link *link);

/* Whether this rank and the peer were tested. Only those may exchange parcels. */
bool nccl_link_reaches(const struct nccl_link *link, unsigned peer);
bool nccl_link_exchange(struct nccl_link *link, const struct parcel *sends, size_t num_sends,
                        const struct parcel *receives, size_t num_receives, struct error *err);
