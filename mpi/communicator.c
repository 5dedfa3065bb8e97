#include "mpi/communicator.h"

#include "core/memory.h"
#include "mpi/collectives.h"

#include <stdlib.h>

enum { MAX_MESSAGE = 1 << 30 }; /* MPI counts bytes in an int */

struct group {
    MPI_Comm all, host;
};

static MPI_Comm all_of(const void *group)
{
    return ((const struct group *)group)->all;
}

static struct position position_in(MPI_Comm comm)
{
    int rank = 0, size = 1;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    return (struct position){(unsigned)rank, (unsigned)size};
}

static void flip_top_bits(uint64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] ^= UINT64_C(1) << 63;
}

/* As signed numbers, because some MPI libraries compare unsigned ones as if they were. */
static void min(void *group, uint64_t *values, size_t count)
{
    flip_top_bits(values, count);
    MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_INT64_T, MPI_MIN, all_of(group));
    flip_top_bits(values, count);
}

static void sum(void *group, uint64_t *values, size_t count)
{
    MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_UINT64_T, MPI_SUM, all_of(group));
}

static uint64_t sum_before(void *group, uint64_t value)
{
    uint64_t before = 0;
    MPI_Exscan(&value, &before, 1, MPI_UINT64_T, MPI_SUM, all_of(group));
    return before;
}

static int piece_size(size_t size, size_t offset)
{
    return size - offset < MAX_MESSAGE ? (int)(size - offset) : MAX_MESSAGE;
}

static void broadcast(void *group, unsigned root, void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += MAX_MESSAGE)
        MPI_Bcast((char *)bytes + at, piece_size(size, at), MPI_BYTE, (int)root, all_of(group));
}

static void share_blocks(void *group, void *array, const struct block *blocks, size_t item_size)
{
    const unsigned ranks = position_in(all_of(group)).count;
    int *counts = allocate(ranks, sizeof *counts);
    int *firsts = allocate(ranks, sizeof *firsts);
    for (unsigned rank = 0; rank < ranks; rank++) {
        counts[rank] = (int)blocks[rank].count;
        firsts[rank] = (int)blocks[rank].first;
    }
    MPI_Datatype item = MPI_DATATYPE_NULL;
    MPI_Type_contiguous((int)item_size, MPI_BYTE, &item);
    MPI_Type_commit(&item);
    MPI_Allgatherv(MPI_IN_PLACE, 0, item, array, counts, firsts, item, all_of(group));
    MPI_Type_free(&item);
    free(firsts);
    free(counts);
}

static void gather_on_host(void *group, const void *item, void *items, size_t size)
{
    const struct group *comms = group;
    MPI_Allgather(item, (int)size, MPI_BYTE, items, (int)size, MPI_BYTE, comms->host);
}

struct requests {
    MPI_Comm comm;
    MPI_Request *list;
    int count;
};

static void post(struct requests *requests, const struct parcel *parcel, bool sending)
{
    const size_t most = (size_t)requests->count + (parcel->size / MAX_MESSAGE) + 1;
    requests->list = (MPI_Request *)reallocate((void *)requests->list, most, sizeof(MPI_Request));
    for (size_t at = 0; at < parcel->size; at += MAX_MESSAGE) {
        char *piece = (char *)parcel->bytes + at;
        const int size = piece_size(parcel->size, at);
        MPI_Request *request = &requests->list[requests->count++];
        if (sending)
            MPI_Isend(piece, size, MPI_BYTE, (int)parcel->peer, 0, requests->comm, request);
        else
            MPI_Irecv(piece, size, MPI_BYTE, (int)parcel->peer, 0, requests->comm, request);
    }
}

static void exchange(void *group, const struct parcel *sends, size_t num_sends,
                     const struct parcel *receives, size_t num_receives)
{
    struct requests requests = {.comm = all_of(group)};
    for (size_t i = 0; i < num_receives; i++)
        post(&requests, &receives[i], false);
    for (size_t i = 0; i < num_sends; i++)
        post(&requests, &sends[i], true);
    if (requests.count)
        MPI_Waitall(requests.count, requests.list, MPI_STATUSES_IGNORE);
    free((void *)requests.list);
}

static void make_progress(void *group)
{
    int waits = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, all_of(group), &waits, MPI_STATUS_IGNORE);
}

static void close_group(void *group)
{
    struct group *comms = group;
    MPI_Comm_free(&comms->host);
    MPI_Comm_free(&comms->all);
    free(comms);
}

struct ranks *ranks_from_communicator(MPI_Comm comm)
{
    static const struct collectives over_mpi = {.min = min,
                                                .sum = sum,
                                                .sum_before = sum_before,
                                                .broadcast = broadcast,
                                                .share_blocks = share_blocks,
                                                .gather_on_host = gather_on_host,
                                                .exchange = exchange,
                                                .make_progress = make_progress,
                                                .close = close_group};
    struct group *group = allocate(1, sizeof *group);
    MPI_Comm_dup(comm, &group->all);
    MPI_Comm_set_errhandler(group->all, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_split_type(group->all, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &group->host);
    return ranks_over(&over_mpi, group, position_in(group->all), position_in(group->host));
}
