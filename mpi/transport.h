/* Moves circuits between ranks: device to device over NCCL, or through host memory over MPI. */
#pragma once
#include "kernels/device.h"
#include "mpi/ranks.h"

enum transport_kind { TRANSPORT_AUTO, TRANSPORT_NCCL, TRANSPORT_MPI };

struct transport;

/* Collective. Returns NULL on failure. */
struct transport *transport_open(struct ranks *ranks, const struct device *device,
                                 enum transport_kind kind, struct error *err);
void transport_close(struct transport *transport);

/* A stretch of the device's memory that goes to, or comes from, another rank. */
struct parcel {
    unsigned peer;
    void *bytes;
    size_t size;
};

/* Collective. There is at most one parcel a peer each way, and both ends agree on its size.
 * The device is idle on entry, and everything has arrived on return. */
bool transport_exchange(struct transport *transport, const struct parcel *sends, size_t num_sends,
                        const struct parcel *receives, size_t num_receives, struct error *err);
