/* The NCCL calls of the transport, carried by MPI. Each send prints "nccl FROM TO BYTES".
 * With BAD_PAIR="FROM TO BYTES HOW", that pair's messages of so many bytes or more end in an
 * "error", or else come damaged. */
#include <mpi.h>
#include <nccl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNUSED __attribute__((unused))

enum { MOST_CALLS = 64 };

static MPI_Comm world;
static int self, num_requests;
static MPI_Request requests[MOST_CALLS];
static unsigned char *damaged;
static bool broken;

ncclResult_t ncclGetUniqueId(ncclUniqueId *id)
{
    memset(id, 0, sizeof *id);
    return ncclSuccess;
}

ncclResult_t ncclCommInitRankConfig(ncclComm_t *comm, UNUSED int nranks, UNUSED ncclUniqueId commId,
                                    int rank, UNUSED ncclConfig_t *config)
{
    self = rank;
    MPI_Comm_dup(MPI_COMM_WORLD, &world);
    *comm = (ncclComm_t)&world;
    return ncclSuccess;
}

ncclResult_t ncclCommGetAsyncError(UNUSED ncclComm_t comm, ncclResult_t *asyncError)
{
    *asyncError = broken ? ncclSystemError : ncclSuccess;
    return ncclSuccess;
}

ncclResult_t ncclCommAbort(UNUSED ncclComm_t comm)
{
    return ncclSuccess;
}

const char *ncclGetErrorString(UNUSED ncclResult_t result)
{
    return "planted failure";
}

ncclResult_t ncclGroupStart(void)
{
    num_requests = 0;
    damaged = NULL;
    return ncclSuccess;
}

ncclResult_t ncclGroupEnd(void)
{
    MPI_Status statuses[MOST_CALLS];
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): earlier calls made them */
    MPI_Waitall(num_requests, requests, statuses);
    if (damaged)
        *damaged ^= 1;
    return ncclSuccess;
}

ncclResult_t ncclSend(const void *sendbuff, size_t count, UNUSED ncclDataType_t datatype, int peer,
                      UNUSED ncclComm_t comm, UNUSED cudaStream_t stream)
{
    printf("nccl %d %d %zu\n", self, peer, count);
    fflush(stdout);
    MPI_Isend(sendbuff, (int)count, MPI_BYTE, peer, 0, world, &requests[num_requests++]);
    return ncclSuccess;
}

ncclResult_t ncclRecv(void *recvbuff, size_t count, UNUSED ncclDataType_t datatype, int peer,
                      UNUSED ncclComm_t comm, UNUSED cudaStream_t stream)
{
    char *fault = getenv("BAD_PAIR");
    if (fault && strtol(fault, &fault, 10) == peer && strtol(fault, &fault, 10) == self &&
        strtoul(fault, &fault, 10) <= count) {
        broken = strstr(fault, "error") != NULL;
        damaged = (unsigned char *)recvbuff + count - 1;
    }
    MPI_Irecv(recvbuff, (int)count, MPI_BYTE, peer, 0, world, &requests[num_requests++]);
    return ncclSuccess;
}
