/* An epoch on the GPU: a warp for each walker, with its arena in shared memory where it fits. */
#include "kernels/cuda/engine.h"
#include "kernels/operators/evolve.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { POLL_NANOSECONDS = 10 * 1000 * 1000 };

/* All in the device's memory. */
struct epoch {
    const struct population *populations;
    const struct job *jobs;
    const struct task *tasks;
    const uint32_t *seeds;
    const uint32_t *stop;
    const struct seat *seats;
};

extern __shared__ uint4 shared_arenas[];

/* The general kernel serves any home. The others serve one, in shared memory. */
template <bool general>
LANE_FN void evolve_seat(const struct epoch epoch, const struct seat *seats, enum home home,
                         uint32_t *arenas)
{
    const struct seat seat = seats[blockIdx.x * MULTIPROCESSOR_WALKERS + lanes_agree(threadIdx.y)];
    if (seat.task == NO_TASK)
        return;
    const struct task task = epoch.tasks[seat.task];
    const struct population *population = epoch.populations + task.population;
    const struct job *job = epoch.jobs + task.job;
    uint32_t *const metadata = general && home == HOME_GLOBAL
                                   ? arenas + seat.global_at
                                   : (uint32_t *)shared_arenas + seat.shared_at;
    uint32_t *const columns =
        general && home == HOME_SPLIT
            ? arenas + seat.global_at
            : metadata + arena_layout(&population->problem, job, &task, COLUMN_PADDING).bounds;
    const struct assignment assignment = {population,  job,         &task,
                                          epoch.seeds, seat.walker, epoch.stop};
    const struct known known = {general || home == HOME_SHARED_NUMERIC,
                                general || home != HOME_SHARED_PLAIN, !general};
    evolve_walker(&assignment, known, metadata, columns);
}

/* Knowing that every pointer is to shared memory, and that the goal is plain, makes this faster. */
static __global__ void __launch_bounds__(LANES *MULTIPROCESSOR_WALKERS, 1)
    plain_kernel(const struct epoch epoch, const struct seat *seats)
{
    evolve_seat<false>(epoch, seats, HOME_SHARED_PLAIN, NULL);
}

static __global__ void __launch_bounds__(LANES *MULTIPROCESSOR_WALKERS, 1)
    mapped_kernel(const struct epoch epoch, const struct seat *seats)
{
    evolve_seat<false>(epoch, seats, HOME_SHARED_MAPPED, NULL);
}

static __global__ void __launch_bounds__(LANES *MULTIPROCESSOR_WALKERS, 1)
    numeric_kernel(const struct epoch epoch, const struct seat *seats)
{
    evolve_seat<false>(epoch, seats, HOME_SHARED_NUMERIC, NULL);
}

static __global__ void __launch_bounds__(LANES *MULTIPROCESSOR_WALKERS, 1)
    general_kernel(const struct epoch epoch, const struct seat *seats, enum home home,
                   uint32_t *arenas)
{
    evolve_seat<true>(epoch, seats, home, arenas);
}

cudaError_t cuda_find_kernels(void)
{
    cudaFuncAttributes attributes;
    return cudaFuncGetAttributes(&attributes, plain_kernel);
}

bool cuda_prepare_evolve(struct gpu *gpu, struct error *err)
{
    const int bytes = (int)(sizeof(uint32_t) * gpu->room.shared_words);
    cudaFuncAttributes plain;
    if (!CHECKED(cudaFuncGetAttributes(&plain, plain_kernel)))
        return false;
    /* A later GPU, given the PTX of Ampere to Hopper, would emulate its tensor instructions. */
    gpu->shuns_plain_kernel =
        plain.ptxVersion >= 80 && plain.ptxVersion <= 90 && plain.binaryVersion >= 100;
    const cudaFuncAttribute most = cudaFuncAttributeMaxDynamicSharedMemorySize;
    return CHECKED(cudaFuncSetAttribute(plain_kernel, most, bytes)) &&
           CHECKED(cudaFuncSetAttribute(mapped_kernel, most, bytes)) &&
           CHECKED(cudaFuncSetAttribute(numeric_kernel, most, bytes)) &&
           CHECKED(cudaFuncSetAttribute(general_kernel, most, bytes));
}

static bool launch_all(struct gpu *gpu, const struct epoch *epoch, const struct seating *seating,
                       struct error *err)
{
    const struct launch *const end = seating->launches + seating->num_launches;
    size_t words[NUM_HOMES] = {0};
    for (const struct launch *launch = seating->launches; launch < end; launch++)
        if (launch->global_words > words[launch->home])
            words[launch->home] = launch->global_words;
    if (!buffer_reserve(&cuda_engine, &gpu->arenas,
                        sizeof(uint32_t) * (words[HOME_GLOBAL] + words[HOME_SPLIT]), err))
        return false;
    for (const struct launch *launch = seating->launches; launch < end; launch++) {
        const struct seat *seats = epoch->seats + launch->first_block * MULTIPROCESSOR_WALKERS;
        uint32_t *const arenas =
            (uint32_t *)gpu->arenas.bytes + (launch->home == HOME_SPLIT ? words[HOME_GLOBAL] : 0);
        const dim3 blocks((unsigned)launch->blocks), threads(LANES, launch->warps);
        const size_t shared = sizeof(uint32_t) * launch->shared_words;
        cudaStream_t stream = gpu->streams[launch->home];
        const auto own_kernel = launch->home == HOME_SHARED_PLAIN     ? plain_kernel
                                : launch->home == HOME_SHARED_MAPPED  ? mapped_kernel
                                : launch->home == HOME_SHARED_NUMERIC ? numeric_kernel
                                                                      : NULL;
        if (own_kernel && !gpu->shuns_plain_kernel)
            own_kernel<<<blocks, threads, shared, stream>>>(*epoch, seats);
        else
            general_kernel<<<blocks, threads, shared, stream>>>(*epoch, seats, launch->home,
                                                                arenas);
        if (!CHECKED(cudaGetLastError()))
            return false;
    }
    return true;
}

static void CUDART_CB post(void *semaphore)
{
    sem_post((sem_t *)semaphore);
}

static bool wait_a_while(sem_t *semaphore)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + POLL_NANOSECONDS;
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    return sem_timedwait(semaphore, &until) == 0;
}

/* A copy, on a stream that waits for no other, reaches the flag while the kernels run. */
static bool set_stop(const struct gpu *gpu, uint32_t value, struct error *err)
{
    return CHECKED(cudaMemcpyAsync(gpu->stop, &value, sizeof value, cudaMemcpyHostToDevice,
                                   gpu->stop_stream)) &&
           CHECKED(cudaStreamSynchronize(gpu->stop_stream));
}

/* Sleeps, which leaves the host's core free, but keeps an eye on the deadline. The default stream
 * waits for the homes' streams, and calls no function after a kernel has failed. */
bool cuda_await(struct gpu *gpu, const struct deadline *deadline, struct error *err)
{
    if (!CHECKED(cudaLaunchHostFunc(NULL, post, &gpu->epoch_end)))
        return false;
    bool stopped = false;
    while (!wait_a_while(&gpu->epoch_end)) {
        const cudaError_t status = cudaStreamQuery(NULL);
        if (status != cudaErrorNotReady && !cuda_succeeded(status, "an epoch", err))
            return false;
        if (!stopped && deadline_passed(deadline)) {
            stopped = true;
            if (!set_stop(gpu, true, err))
                return false;
        }
    }
    return !stopped || set_stop(gpu, false, err);
}

/* All in one copy, since each call to the driver takes as long as a small copy does. */
static bool upload_orders(struct backend *backend, const struct orders *orders,
                          const struct seating *seating, struct epoch *epoch, struct error *err)
{
    const size_t seats = seating->num_blocks * MULTIPROCESSOR_WALKERS;
    const size_t seats_at = orders->num_jobs * sizeof(struct job);
    const size_t tasks_at = seats_at + seats * sizeof(struct seat);
    const size_t seeds_at = tasks_at + orders->num_tasks * sizeof(struct task);
    const size_t size = seeds_at + orders->seed_words * sizeof(uint32_t);
    char *bytes = (char *)reallocate(NULL, size, 1);
    memcpy(bytes, orders->jobs, orders->num_jobs * sizeof(struct job));
    memcpy(bytes + seats_at, seating->seats, seats * sizeof(struct seat));
    memcpy(bytes + tasks_at, orders->tasks, orders->num_tasks * sizeof(struct task));
    if (orders->seed_words)
        memcpy(bytes + seeds_at, orders->seeds, orders->seed_words * sizeof(uint32_t));
    const bool ok = buffer_upload(&cuda_engine, &backend->requests, bytes, size, err);
    free(bytes);
    const char *placed = (const char *)backend->requests.bytes;
    *epoch = {placed_populations(backend),
              (const struct job *)placed,
              (const struct task *)(placed + tasks_at),
              (const uint32_t *)(placed + seeds_at),
              ((const struct gpu *)backend->own)->stop,
              (const struct seat *)(placed + seats_at)};
    return ok;
}

bool cuda_evolve(struct backend *backend, const struct orders *orders,
                 const struct deadline *deadline, struct error *err)
{
    struct gpu *gpu = (struct gpu *)backend->own;
    struct seating seating = seat_walkers(&gpu->room, backend->populations, orders);
    struct epoch epoch;
    const bool ok = upload_orders(backend, orders, &seating, &epoch, err) &&
                    launch_all(gpu, &epoch, &seating, err) && cuda_await(gpu, deadline, err);
    seating_free(&seating);
    return ok;
}
