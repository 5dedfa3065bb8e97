/* An NCCL communicator over all ranks, on each one's current GPU. Every wait has a deadline.
 * These functions exist only in a build WITH_NCCL. */
#pragma once
#include "mpi/ranks.h"

struct nccl_link;

/* Collective. Loads the library and sends a greeting round the ranks, so a link that opens works.
 * Returns NULL on failure, perhaps on some ranks only. */
struct nccl_link *nccl_link_open(struct ranks *ranks, struct error *err);
/* Waits for no other rank. Accepts NULL. */
void nccl_link_close(struct nccl_link *link);

bool nccl_link_exchange(struct nccl_link *link, const struct parcel *sends, size_t num_sends,
                        const struct parcel *receives, size_t num_receives, struct error *err);
