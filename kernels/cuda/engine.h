/* What the files of the CUDA back end share. */
#pragma once
#include <cuda_runtime.h>

extern "C" {
#include "core/memory.h"
#include "kernels/engine.h"
}

/* Where a walker's arena is, which decides the kernel. The slowest are launched first. */
enum home { HOME_GLOBAL, HOME_SPLIT, HOME_SHARED, HOME_SHARED_PLAIN, NUM_HOMES };

struct gpu {
    /* The homes' launches run side by side on these, after the default stream's work. */
    cudaStream_t streams[NUM_HOMES];
    cudaEvent_t epoch_end;    /* waiting for it leaves the host's core free */
    size_t most_shared_bytes; /* of a block */
    size_t most_arena_bytes;  /* of global memory for all the arenas of a launch */
    struct buffer requests;   /* the host's tasks or shipments */
    struct buffer arenas;     /* for the walkers that outgrow shared memory */
    struct buffer scan_space;
};

bool cuda_succeeded(cudaError_t status, const char *call, struct error *err);
#define CHECKED(call) cuda_succeeded(call, #call, err)

/* Puts the host's requests in gpu.requests. */
bool upload_requests(struct backend *backend, const void *requests, size_t bytes,
                     struct error *err);

bool cuda_prepare_evolve(const struct gpu *gpu, struct error *err);
bool cuda_evolve(struct backend *backend, const struct job *jobs, const struct task *tasks,
                 unsigned count, struct error *err);

bool cuda_review(struct backend *backend, const struct task *tasks, unsigned count,
                 struct error *err);
bool cuda_ship(struct backend *backend, const struct shipment *shipments, unsigned count,
               bool unpack, bool *valid, struct error *err);
bool cuda_weigh(struct backend *backend, const struct pressure *pressures, const uint8_t *attempts,
                struct error *err);
bool cuda_prefix_sum(struct backend *backend, uint64_t *values, size_t count, struct error *err);
bool cuda_count_offspring(struct backend *backend, uint64_t ranks_before, struct comb comb,
                          uint8_t *offspring, struct error *err);

/* Fails if this build has no code that the current GPU can run. */
cudaError_t cuda_find_kernels(void);
