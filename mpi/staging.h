/* Parcels in a GPU's memory, carried by MPI through host memory. MPI never sees a device pointer,
 * so it need not know CUDA. */
#pragma once
#include "mpi/ranks.h"

bool staging_exchange(struct ranks *ranks, const struct parcel *sends, size_t num_sends,
                      const struct parcel *receives, size_t num_receives, struct error *err);
