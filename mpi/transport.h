/* Moves circuits between ranks: device to device over NCCL, or through host memory over MPI. */
#pragma once
#include "kernels/device.h"
#include "mpi/ranks.h"

enum transport_kind { TRANSPORT_AUTO, TRANSPORT_NCCL, TRANSPORT_MPI };

struct transport;

/* Collective. Returns NULL on failure. */
struct transport *transport_open(struct ranks *ranks, const struct device *device,
                                 enum transport_kind kind, struct error *err);
/* Not collective. Accepts NULL. */
void transport_close(struct transport *transport);

/* "nccl", "mpi", or "none" for one rank that did not ask for NCCL. */
const char *transport_name(const struct transport *transport);
/* Why TRANSPORT_AUTO takes MPI, for all or some pairs, although the ranks have GPUs; or NULL. */
const char *transport_remark(const struct transport *transport);
bool transport_built_with_nccl(void);

/* Collective. The parcels are in the device's memory. There is at most one a peer each way, and
 * both ends agree on its size. The device is idle on entry, and all has arrived on return. */
bool transport_exchange(struct transport *transport, const struct parcel *sends, size_t num_sends,
                        const struct parcel *receives, size_t num_receives, struct error *err);
