#include "mpi/transport.h"

#include "core/memory.h"
#include "mpi/nccl_link.h"
#include "mpi/placement.h"
#include "mpi/staging.h"

#include <stdlib.h>

struct transport {
    struct ranks *ranks;
    bool on_gpu;
    struct nccl_link *nccl; /* NULL where MPI carries the parcels */
    struct error remark;
};

bool transport_built_with_nccl(void)
{
#ifdef WITH_NCCL
    return true;
#else
    return false;
#endif
}

/* Collective, and all ranks return the same. */
static bool open_nccl(struct transport *transport, const struct device *device, bool insist,
                      struct error *err)
{
    const unsigned users = placement_gpu_users(transport->ranks, device);
    /* NCCL takes ranks with different NCCL_HOSTID for different hosts, and lets them share. */
    const bool may_share = insist && getenv("NCCL_HOSTID");
    bool ok = true;
    if (users == 0)
        ok = refuse(err, "NCCL needs a GPU on every rank");
    else if (users > 1 && !may_share)
        ok = refuse(err, "NCCL needs a GPU for each rank, and %u ranks share one", users);
    if (!ranks_agree(transport->ranks, ok, err))
        return false;
#ifdef WITH_NCCL
    transport->nccl = nccl_link_open(transport->ranks, err);
    if (ranks_agree(transport->ranks, transport->nccl != NULL, err))
        return true;
    nccl_link_close(transport->nccl);
    transport->nccl = NULL;
    return false;
#else
    return refuse(err, "this evogate was built without NCCL");
#endif
}

struct transport *transport_open(struct ranks *ranks, const struct device *device,
                                 enum transport_kind kind, struct error *err)
{
    struct transport *transport = allocate(1, sizeof *transport);
    transport->ranks = ranks;
    transport->on_gpu = device->kind == DEVICE_CUDA;
    if (kind == TRANSPORT_AUTO && ranks_count(ranks) > 1)
        open_nccl(transport, device, false, &transport->remark);
    if (kind == TRANSPORT_NCCL && !open_nccl(transport, device, true, err)) {
        fail_context(err, "--transport nccl");
        free(transport);
        return NULL;
    }
    return transport;
}

void transport_close(struct transport *transport)
{
#ifdef WITH_NCCL
    if (transport)
        nccl_link_close(transport->nccl);
#endif
    free(transport);
}

const char *transport_name(const struct transport *transport)
{
    if (transport->nccl)
        return "nccl";
    return ranks_count(transport->ranks) > 1 ? "mpi" : "none";
}

const char *transport_remark(const struct transport *transport)
{
    return transport->on_gpu && transport->remark.message[0] ? transport->remark.message : NULL;
}

bool transport_exchange(struct transport *transport, const struct parcel *sends, size_t num_sends,
                        const struct parcel *receives, size_t num_receives, struct error *err)
{
#ifdef WITH_NCCL
    if (transport->nccl)
        return nccl_link_exchange(transport->nccl, sends, num_sends, receives, num_receives, err);
#endif
#ifdef WITH_CUDA
    if (transport->on_gpu)
        return staging_exchange(transport->ranks, sends, num_sends, receives, num_receives, err);
#endif
    (void)err;
    ranks_exchange(transport->ranks, sends, num_sends, receives, num_receives);
    return true;
}
