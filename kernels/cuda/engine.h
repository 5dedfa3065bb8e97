/* What the files of the CUDA back end share. */
#pragma once
#include <cuda_runtime.h>
#include <semaphore.h>

extern "C" {
#include "core/memory.h"
#include "kernels/engine.h"
#include "kernels/seating.h"
}

struct gpu {
    struct gpu_room room;
    /* The homes' launches run side by side on these, after the default stream's work. */
    cudaStream_t streams[NUM_HOMES];
    bool shuns_plain_kernel;
    sem_t epoch_end;
    uint32_t *stop; /* in the device's memory: whether kernels should give up their work */
    cudaStream_t stop_stream;
    struct buffer arenas; /* for the walkers that outgrow shared memory */
    struct buffer scan_space;
};

bool cuda_succeeded(cudaError_t status, const char *call, struct error *err);
#define CHECKED(call) cuda_succeeded(call, #call, err)

bool cuda_prepare_evolve(struct gpu *gpu, struct error *err);
bool cuda_evolve(struct backend *backend, const struct orders *orders,
                 const struct deadline *deadline, struct error *err);

/* Waits for the kernels, and sets gpu.stop meanwhile if the deadline passes. */
bool cuda_await(struct gpu *gpu, const struct deadline *deadline, struct error *err);

bool cuda_review(struct backend *backend, const struct task *tasks, size_t count,
                 struct summary *summaries, struct error *err);
bool cuda_ship(struct backend *backend, enum ship_action action, const struct shipment *shipments,
               size_t count, uint32_t *damaged, struct error *err);
bool cuda_prefix_sum(struct backend *backend, uint64_t *values, size_t count, struct error *err);

bool cuda_prepare_sweeps(struct gpu *gpu, struct error *err);
size_t cuda_sweeps_at_once(const struct backend *backend, uint32_t width);
bool cuda_sweep(struct backend *backend, const struct sweep *sweeps, size_t count,
                const struct deadline *deadline, struct error *err);

bool cuda_anneal(struct backend *backend, const struct window_launch *launch,
                 const struct deadline *deadline, struct error *err);
bool cuda_visit(struct backend *backend, const struct visit_launch *launch,
                const struct deadline *deadline, struct error *err);
bool cuda_walk(struct backend *backend, const struct walk_launch *launch,
               const struct deadline *deadline, struct error *err);

/* Fails if this build has no code that the current GPU can run. */
cudaError_t cuda_find_kernels(void);
