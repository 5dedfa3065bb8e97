/* Usage: mpirun -n N transport_exercise auto|nccl
 * Opens the transport on a pretend GPU for each rank, and sends a parcel between every two. */
#include "core/memory.h"
#include "mpi/communicator.h"
#include "mpi/transport.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARCEL_BYTES = 100000 };

static bool all_pairs_deliver(struct ranks *ranks, struct transport *transport, struct error *err)
{
    const unsigned self = ranks_self(ranks), count = ranks_count(ranks), others = count - 1;
    unsigned char(*boxes)[2][PARCEL_BYTES] = allocate(others, sizeof *boxes);
    struct parcel *sends = allocate(others, sizeof *sends);
    struct parcel *receives = allocate(others, sizeof *receives);
    for (unsigned i = 0; i < others; i++) {
        const unsigned peer = (self + 1 + i) % count;
        memset(boxes[i][0], (int)((self * count) + peer), PARCEL_BYTES);
        sends[i] = (struct parcel){peer, boxes[i][0], PARCEL_BYTES};
        receives[i] = (struct parcel){peer, boxes[i][1], PARCEL_BYTES};
    }
    bool ok = transport_exchange(transport, sends, others, receives, others, err);
    for (unsigned i = 0; ok && i < others; i++)
        ok = boxes[i][1][PARCEL_BYTES - 1] == (unsigned char)((receives[i].peer * count) + self) ||
             fail(err, "the parcel from rank %u is wrong", receives[i].peer);
    free(boxes);
    free(sends);
    free(receives);
    return ok;
}

int main(int argc, char **argv)
{
    struct error err = {0};
    if (argc != 2 || MPI_Init(NULL, NULL) != MPI_SUCCESS)
        return EXIT_FAILURE;
    struct ranks *ranks = ranks_from_communicator(MPI_COMM_WORLD);
    const struct device device = {.kind = DEVICE_CUDA, .uuid = {(unsigned char)ranks_self(ranks)}};
    const enum transport_kind kind = strcmp(argv[1], "nccl") == 0 ? TRANSPORT_NCCL : TRANSPORT_AUTO;
    struct transport *transport = transport_open(ranks, &device, kind, &err);
    const bool ok =
        transport && ranks_agree(ranks, all_pairs_deliver(ranks, transport, &err), &err);
    const char *remark = ok ? transport_remark(transport) : err.message;
    if (ranks_self(ranks) == 0)
        fprintf(stderr, "%s; %s\n", ok ? transport_name(transport) : "failed",
                remark ? remark : "");
    transport_close(transport);
    ranks_finish(ranks);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
