#include "mpi/ranks.h"

#include "core/clock.h"
#include "core/memory.h"

#include <assert.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_MESSAGE = 1 << 30 }; /* MPI counts bytes in an int */
enum { GRACE_SECONDS = 1 };     /* for the other ranks to meet the same failure */

struct ranks {
    bool launched;
    unsigned self, count, host_self, host_count;
    MPI_Comm host;
    MPI_Comm failures; /* apart, because the others may be inside any call on MPI_COMM_WORLD */
};

static bool finished_together;

static void leave_mpi(int status, void *unused)
{
    (void)unused;
    if (finished_together)
        MPI_Finalize();
    else
        MPI_Abort(MPI_COMM_WORLD, status ? status : EXIT_FAILURE);
}

static bool started_by_launcher(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

static void locate(MPI_Comm comm, unsigned *self, unsigned *count)
{
    int rank = 0;
    int size = 1;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    *self = (unsigned)rank;
    *count = (unsigned)size;
}

struct ranks *ranks_alone(void)
{
    struct ranks *ranks = allocate(1, sizeof *ranks);
    ranks->count = ranks->host_count = 1;
    return ranks;
}

struct ranks *ranks_start(struct error *err)
{
    if (!started_by_launcher()) {
        /* Each task would take itself for the only one, and all would write the same files. */
        const char *tasks = getenv("SLURM_STEP_NUM_TASKS");
        if (!tasks || strcmp(tasks, "1") == 0)
            return ranks_alone();
        refuse(err,
               "srun started %s tasks without MPI: use srun --mpi=pmix, or unset "
               "SLURM_STEP_NUM_TASKS if they are separate runs",
               tasks);
        return NULL;
    }
    int threading = 0;
    if (MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading) != MPI_SUCCESS) {
        fail(err, "MPI did not start");
        return NULL;
    }
    on_exit(leave_mpi, NULL);
    struct ranks *ranks = ranks_alone();
    ranks->launched = true;
    MPI_Comm_dup(MPI_COMM_WORLD, &ranks->failures);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &ranks->host);
    locate(MPI_COMM_WORLD, &ranks->self, &ranks->count);
    locate(ranks->host, &ranks->host_self, &ranks->host_count);
    return ranks;
}

void ranks_finish(struct ranks *ranks)
{
    if (ranks->launched) {
        MPI_Comm_free(&ranks->host);
        MPI_Comm_free(&ranks->failures);
        finished_together = true;
    }
    free(ranks);
}

unsigned ranks_self(const struct ranks *ranks)
{
    return ranks->self;
}

unsigned ranks_count(const struct ranks *ranks)
{
    return ranks->count;
}

unsigned ranks_host_self(const struct ranks *ranks)
{
    return ranks->host_self;
}

unsigned ranks_host_count(const struct ranks *ranks)
{
    return ranks->host_count;
}

bool ranks_launched(const struct ranks *ranks)
{
    return ranks->launched;
}

/* The first items % count ranks have one item more than the rest. */
struct block ranks_block(const struct ranks *ranks, unsigned rank, unsigned items)
{
    const unsigned each = items / ranks->count;
    const unsigned longer = items % ranks->count;
    if (rank < longer)
        return (struct block){rank * (each + 1), each + 1};
    return (struct block){(rank * each) + longer, each};
}

unsigned ranks_owner(const struct ranks *ranks, unsigned item, unsigned items)
{
    assert(item < items);
    const unsigned each = items / ranks->count;
    const unsigned longer = items % ranks->count;
    if (each == 0 || item < longer * (each + 1))
        return item / (each + 1);
    return (item - longer) / each;
}

static void flip_top_bits(uint64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] ^= UINT64_C(1) << 63;
}

/* As signed numbers, because some MPI libraries compare unsigned ones as if they were. */
void ranks_min(struct ranks *ranks, uint64_t *values, size_t count)
{
    if (ranks->count == 1)
        return;
    flip_top_bits(values, count);
    MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD);
    flip_top_bits(values, count);
}

void ranks_sum(struct ranks *ranks, uint64_t *values, size_t count)
{
    if (ranks->count > 1)
        MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
}

static int piece_size(size_t size, size_t offset)
{
    return size - offset < MAX_MESSAGE ? (int)(size - offset) : MAX_MESSAGE;
}

void ranks_broadcast(struct ranks *ranks, unsigned root, void *bytes, size_t size)
{
    if (ranks->count == 1)
        return;
    for (size_t at = 0; at < size; at += MAX_MESSAGE)
        MPI_Bcast((char *)bytes + at, piece_size(size, at), MPI_BYTE, (int)root, MPI_COMM_WORLD);
}

void ranks_share_blocks(struct ranks *ranks, void *array, unsigned items, size_t item_size)
{
    if (ranks->count == 1)
        return;
    int *counts = allocate(ranks->count, sizeof *counts);
    int *firsts = allocate(ranks->count, sizeof *firsts);
    for (unsigned rank = 0; rank < ranks->count; rank++) {
        const struct block block = ranks_block(ranks, rank, items);
        counts[rank] = (int)block.count;
        firsts[rank] = (int)block.first;
    }
    MPI_Datatype item = MPI_DATATYPE_NULL;
    MPI_Type_contiguous((int)item_size, MPI_BYTE, &item);
    MPI_Type_commit(&item);
    MPI_Allgatherv(MPI_IN_PLACE, 0, item, array, counts, firsts, item, MPI_COMM_WORLD);
    MPI_Type_free(&item);
    free(firsts);
    free(counts);
}

void *ranks_gather_on_host(struct ranks *ranks, const void *item, size_t size)
{
    if (ranks->count == 1)
        return duplicate(item, 1, size);
    void *items = allocate(ranks->host_count, size);
    MPI_Allgather(item, (int)size, MPI_BYTE, items, (int)size, MPI_BYTE, ranks->host);
    return items;
}

struct prefix ranks_prefix_sum(struct ranks *ranks, uint64_t local_sum)
{
    struct prefix prefix = {.total = local_sum};
    if (ranks->count > 1)
        MPI_Exscan(&local_sum, &prefix.before, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    if (ranks->self == 0)
        prefix.before = 0; /* MPI_Exscan leaves it undefined */
    ranks_sum(ranks, &prefix.total, 1);
    return prefix;
}

struct requests {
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
            MPI_Isend(piece, size, MPI_BYTE, (int)parcel->peer, 0, MPI_COMM_WORLD, request);
        else
            MPI_Irecv(piece, size, MPI_BYTE, (int)parcel->peer, 0, MPI_COMM_WORLD, request);
    }
}

void ranks_exchange(struct ranks *ranks, const struct parcel *sends, size_t num_sends,
                    const struct parcel *receives, size_t num_receives)
{
    if (ranks->count == 1) {
        if (num_sends && num_receives)
            memmove(receives->bytes, sends->bytes, sends->size);
        return;
    }
    struct requests requests = {0};
    for (size_t i = 0; i < num_receives; i++)
        post(&requests, &receives[i], false);
    for (size_t i = 0; i < num_sends; i++)
        post(&requests, &sends[i], true);
    if (requests.count)
        MPI_Waitall(requests.count, requests.list, MPI_STATUSES_IGNORE);
    free((void *)requests.list);
}

static bool message_waits(MPI_Comm comm)
{
    int waits = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &waits, MPI_STATUS_IGNORE);
    return waits;
}

void ranks_make_progress(struct ranks *ranks)
{
    if (ranks->count > 1)
        message_waits(MPI_COMM_WORLD);
}

static void name_this_rank(const struct ranks *ranks, struct error *err)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    fail_context(err, "rank %u on %s", ranks->self, host);
}

bool ranks_agree(struct ranks *ranks, bool ok, struct error *err)
{
    uint64_t first = ok ? ranks->count : ranks->self;
    ranks_min(ranks, &first, 1);
    if (first == ranks->count)
        return ok;
    if (first == ranks->self && first > 0)
        name_this_rank(ranks, err);
    ranks_broadcast(ranks, (unsigned)first, err, sizeof *err);
    return false;
}

/* Whether every rank joins the barrier within the grace. */
static bool all_arrive(MPI_Request *barrier)
{
    int done = 0;
    for (const double end = clock_seconds() + GRACE_SECONDS; !done && clock_seconds() < end;) {
        MPI_Test(barrier, &done, MPI_STATUS_IGNORE);
        usleep(100);
    }
    return done;
}

/* If some do not come at once, the later ranks are told that this one has failed. */
static bool all_have_failed(const struct ranks *ranks)
{
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(ranks->failures, &barrier);
    if (all_arrive(&barrier))
        return true;
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): a freed request needs no wait */
    for (unsigned later = ranks->self + 1; later < ranks->count; later++) {
        MPI_Request notice = MPI_REQUEST_NULL;
        MPI_Isend(NULL, 0, MPI_BYTE, (int)later, 0, ranks->failures, &notice);
        MPI_Request_free(&notice);
    }
    return all_arrive(&barrier);
}

bool ranks_give_up(struct ranks *ranks, struct error *err)
{
    if (ranks->count == 1 || all_have_failed(ranks)) {
        const bool reports = ranks->self == 0;
        ranks_finish(ranks);
        return reports;
    }
    const bool reports = !message_waits(ranks->failures); /* no earlier rank has failed */
    if (reports)
        name_this_rank(ranks, err);
    else
        sleep(10 * GRACE_SECONDS); /* leaving first would end the job before the report */
    free(ranks);
    return reports;
}
