#include "mpi/nccl_link.h"

#ifdef WITH_NCCL
#include "core/clock.h"
#include "core/memory.h"
#include "mpi/cuda_check.h"

#include <dlfcn.h>
#include <nccl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

/* A failed peer shows only as an operation that never ends. */
enum { DEADLINE_SECONDS = 120 };
/* NCCL changes its protocol at 16 KB a channel, and a pair has at most 64 channels. */
enum { SHORT_GREETING_WORDS = 1, LONG_GREETING_WORDS = (2 << 20) / sizeof(uint32_t) };

#define NCCL_FUNCTIONS(X)                                                                          \
    X(ncclGetUniqueId)                                                                             \
    X(ncclCommInitRankConfig)                                                                      \
    X(ncclCommGetAsyncError)                                                                       \
    X(ncclCommAbort)                                                                               \
    X(ncclGetErrorString)                                                                          \
    X(ncclGroupStart)                                                                              \
    X(ncclGroupEnd)                                                                                \
    X(ncclSend)                                                                                    \
    X(ncclRecv)

struct nccl_link {
#define AS_POINTER(name) __typeof__(name) *(name);
    NCCL_FUNCTIONS(AS_POINTER)
    struct ranks *ranks;
    unsigned reach;
    ncclComm_t comm;
    cudaStream_t stream;
    uint32_t *greetings; /* on the device: the one sent and the one received */
};

/* The library is never unloaded, because its threads may outlive a communicator. */
static bool load_library(struct nccl_link *link, struct error *err)
{
    void *library = dlopen("libnccl.so.2", RTLD_NOW);
    if (!library)
        library = dlopen(NCCL_LIBRARY, RTLD_NOW);
    if (!library)
        return fail(err, "cannot load NCCL; add its folder to LD_LIBRARY_PATH (%s)", dlerror());
    bool complete = true;
#define LOOK_UP(name)                                                                              \
    link->name = (__typeof__(link->name))dlsym(library, #name);                                    \
    complete &= link->name != NULL;
    NCCL_FUNCTIONS(LOOK_UP)
    return complete || fail(err, "this NCCL is too old; 2.14 or later is needed");
}

static bool accepted(const struct nccl_link *link, ncclResult_t result, const char *doing,
                     struct error *err)
{
    return result == ncclSuccess || result == ncclInProgress ||
           fail(err, "NCCL, %s: %s", doing, link->ncclGetErrorString(result));
}

/* Until the communicator has done its last call, and then the stream its work. */
static bool await(const struct nccl_link *link, const char *doing, struct error *err)
{
    for (const double end = clock_seconds() + DEADLINE_SECONDS; clock_seconds() < end;) {
        ncclResult_t state = ncclSuccess;
        if (!accepted(link, link->ncclCommGetAsyncError(link->comm, &state), doing, err) ||
            !accepted(link, state, doing, err))
            return false;
        const cudaError_t work =
            state == ncclSuccess ? cudaStreamQuery(link->stream) : cudaErrorNotReady;
        if (work != cudaErrorNotReady)
            return cuda_succeeded(work, doing, err);
        (void)cudaGetLastError();         /* or the next launch's check could find "not ready" */
        ranks_make_progress(link->ranks); /* a peer may need that before it can join in */
        sched_yield();
    }
    return fail(err, "NCCL, %s: no answer from another rank in %d s", doing, DEADLINE_SECONDS);
}

/* Aborting frees all that destroying would, and cannot be held up by a peer. It also ends a kernel
 * that still waits for one, behind which every cudaFree would wait too. */
static void leave(struct nccl_link *link)
{
    if (link->comm)
        link->ncclCommAbort(link->comm);
    link->comm = NULL;
}

static bool exchange(struct nccl_link *link, const struct parcel *sends, size_t num_sends,
                     const struct parcel *receives, size_t num_receives, const char *doing,
                     struct error *err)
{
    if (!accepted(link, link->ncclGroupStart(), doing, err))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < num_sends + num_receives; i++) {
        const struct parcel *parcel = i < num_sends ? &sends[i] : &receives[i - num_sends];
        const int peer = (int)parcel->peer;
        const ncclResult_t result = i < num_sends
                                        ? link->ncclSend(parcel->bytes, parcel->size, ncclUint8,
                                                         peer, link->comm, link->stream)
                                        : link->ncclRecv(parcel->bytes, parcel->size, ncclUint8,
                                                         peer, link->comm, link->stream);
        ok = accepted(link, result, doing, err);
    }
    const ncclResult_t ended = link->ncclGroupEnd();
    ok = ok && accepted(link, ended, doing, err) && await(link, doing, err);
    if (!ok)
        leave(link);
    return ok;
}

bool nccl_link_exchange(struct nccl_link *link, const struct parcel *sends, size_t num_sends,
                        const struct parcel *receives, size_t num_receives, struct error *err)
{
    return num_sends + num_receives == 0 ||
           exchange(link, sends, num_sends, receives, num_receives, "exchanging circuits", err);
}

bool nccl_link_reaches(const struct nccl_link *link, unsigned peer)
{
    const unsigned count = ranks_count(link->ranks);
    const unsigned ahead = (peer + count - ranks_self(link->ranks)) % count;
    return ahead <= link->reach || count - ahead <= link->reach;
}

static bool prepare(struct nccl_link *link, ncclUniqueId *id, struct error *err)
{
    const char *doing = "preparing for NCCL";
    const size_t bytes = sizeof(uint32_t) * 2 * LONG_GREETING_WORDS;
    return load_library(link, err) &&
           cuda_succeeded(cudaStreamCreateWithFlags(&link->stream, cudaStreamNonBlocking), doing,
                          err) &&
           cuda_succeeded(cudaMalloc((void **)&link->greetings, bytes), doing, err) &&
           (ranks_self(link->ranks) > 0 ||
            accepted(link, link->ncclGetUniqueId(id), "starting", err));
}

/* Only a non-blocking communicator can be left safely when a peer has gone. */
static bool join(struct nccl_link *link, ncclUniqueId *id, struct error *err)
{
    ranks_broadcast(link->ranks, 0, id, sizeof *id);
    ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
    config.blocking = 0;
    const ncclResult_t result = link->ncclCommInitRankConfig(
        &link->comm, (int)ranks_count(link->ranks), *id, (int)ranks_self(link->ranks), &config);
    return accepted(link, result, "connecting", err) && await(link, "connecting", err);
}

static uint32_t greeting_word(unsigned from, unsigned to, size_t place)
{
    return ((uint32_t)place * 0x9e3779b9u) + (from << 16) + to + 1;
}

/* Sends to the rank `step` ahead, and checks what comes from the one as far behind. */
static bool greet(struct nccl_link *link, unsigned step, size_t num_words, struct error *err)
{
    const unsigned self = ranks_self(link->ranks);
    const unsigned count = ranks_count(link->ranks);
    const size_t size = num_words * sizeof(uint32_t);
    const struct parcel send = {(self + step) % count, link->greetings, size};
    const struct parcel receive = {(self + count - step) % count, link->greetings + num_words,
                                   size};
    char doing[96];
    snprintf(doing, sizeof doing, "testing %zu bytes to rank %u and from rank %u", size, send.peer,
             receive.peer);
    uint32_t *words = allocate(2, size);
    for (size_t i = 0; i < num_words; i++)
        words[i] = greeting_word(self, send.peer, i);
    bool ok =
        cuda_succeeded(cudaMemcpy(send.bytes, words, 2 * size, cudaMemcpyHostToDevice), doing,
                       err) &&
        cuda_succeeded(cudaStreamSynchronize(NULL), doing, err) &&
        exchange(link, &send, 1, &receive, 1, doing, err) &&
        cuda_succeeded(cudaMemcpy(words, receive.bytes, size, cudaMemcpyDeviceToHost), doing, err);
    for (size_t i = 0; ok && i < num_words; i++)
        ok = words[i] == greeting_word(receive.peer, self, i) ||
             fail(err, "NCCL, %s: the message came damaged", doing);
    free(words);
    return ok;
}

/* The ranks agree after each greeting, or the next would wait out its deadline for one that has
 * left. A rank that is alone greets itself. */
static bool greet_all_in_reach(struct nccl_link *link, struct error *err)
{
    struct ranks *ranks = link->ranks;
    const unsigned count = ranks_count(ranks);
    bool ok = true;
    for (unsigned step = count > 1 ? 1 : 0; ok && step < count; step++)
        if (nccl_link_reaches(link, (ranks_self(ranks) + step) % count))
            ok = ranks_agree(ranks, greet(link, step, SHORT_GREETING_WORDS, err), err) &&
                 ranks_agree(ranks, greet(link, step, LONG_GREETING_WORDS, err), err);
    return ok;
}

struct nccl_link *nccl_link_open(struct ranks *ranks, unsigned reach, struct error *err)
{
    struct nccl_link *link = allocate(1, sizeof *link);
    link->ranks = ranks;
    link->reach = reach;
    ncclUniqueId id = {0};
    if (ranks_agree(ranks, prepare(link, &id, err), err) &&
        ranks_agree(ranks, join(link, &id, err), err) && greet_all_in_reach(link, err))
        return link;
    nccl_link_close(link);
    return NULL;
}

void nccl_link_close(struct nccl_link *link)
{
    if (!link)
        return;
    leave(link);
    if (link->stream)
        cudaStreamDestroy(link->stream);
    if (link->greetings)
        cudaFree(link->greetings);
    free(link);
}
#endif
