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

#ifdef WITH_NCCL
/* A connection costs time and GPU memory, and global selection may pair any two ranks. So a large
 * run connects only those that share a node or carry most migrants, and leaves the rest to MPI. */
enum { DEFAULT_REACH = 8 };

static bool choose_reach(struct ranks *ranks, uint64_t *reach, struct error *err)
{
    const char *text = getenv("EVOGATE_NCCL_REACH");
    char *end = NULL;
    const long given = text ? strtol(text, &end, 10) : DEFAULT_REACH;
    const bool ok = (given > 0 && (!end || !*end)) ||
                    refuse(err, "EVOGATE_NCCL_REACH must be a number above 0, not '%s'", text);
    *reach = given < (long)ranks_count(ranks) ? (uint64_t)given : ranks_count(ranks);
    ranks_min(ranks, reach, 1);
    return ranks_agree(ranks, ok, err);
}

static bool connect_nccl(struct transport *transport, bool all_pairs, struct error *err)
{
    const unsigned count = ranks_count(transport->ranks);
    uint64_t reach = count;
    if (!all_pairs && !choose_reach(transport->ranks, &reach, err))
        return false;
    transport->nccl = nccl_link_open(transport->ranks, (unsigned)reach, err);
    if (transport->nccl && reach < count / 2)
        fail(&transport->remark, "ranks more than %u apart use MPI", (unsigned)reach);
    return transport->nccl != NULL;
}

/* A copy with the parcels that NCCL carries first. Sets `num_near` to how many those are. */
static struct parcel *nearest_first(const struct nccl_link *link, const struct parcel *parcels,
                                    size_t count, size_t *num_near)
{
    struct parcel *sorted = allocate(count, sizeof *sorted);
    size_t first_far = count;
    *num_near = 0;
    for (size_t i = 0; i < count; i++)
        sorted[nccl_link_reaches(link, parcels[i].peer) ? (*num_near)++ : --first_far] = parcels[i];
    return sorted;
}

/* Every rank is done with NCCL before it turns to MPI, so neither library waits for the other. */
static bool exchange_near_and_far(struct transport *transport, const struct parcel *sends,
                                  size_t num_sends, const struct parcel *receives,
                                  size_t num_receives, struct error *err)
{
    size_t near_out = 0, near_in = 0;
    struct parcel *out = nearest_first(transport->nccl, sends, num_sends, &near_out);
    struct parcel *in = nearest_first(transport->nccl, receives, num_receives, &near_in);
    bool ok = nccl_link_exchange(transport->nccl, out, near_out, in, near_in, err);
    if (ok && near_out + near_in < num_sends + num_receives)
        ok = staging_exchange(transport->ranks, out + near_out, num_sends - near_out, in + near_in,
                              num_receives - near_in, err);
    free(out);
    free(in);
    return ok;
}
#endif

/* Collective, and all ranks return the same. */
static bool open_nccl(struct transport *transport, const struct device *device, bool insist,
                      struct error *err)
{
    const unsigned users = placement_gpu_users(transport->ranks, device);
    /* NCCL takes ranks with different NCCL_HOSTID for different hosts, and lets them share. */
    const bool may_share = getenv("NCCL_HOSTID") != NULL;
    bool ok = true;
    if (users == 0)
        ok = refuse(err, "NCCL needs a GPU on every rank");
    else if (users > 1 && !may_share)
        ok = refuse(err, "NCCL needs a GPU for each rank, and %u ranks share one", users);
    if (!ranks_agree(transport->ranks, ok, err))
        return false;
#ifdef WITH_NCCL
    return connect_nccl(transport, insist, err);
#else
    (void)insist;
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
        return exchange_near_and_far(transport, sends, num_sends, receives, num_receives, err);
#endif
#ifdef WITH_CUDA
    if (transport->on_gpu)
        return staging_exchange(transport->ranks, sends, num_sends, receives, num_receives, err);
#endif
    (void)err;
    ranks_exchange(transport->ranks, sends, num_sends, receives, num_receives);
    return true;
}
