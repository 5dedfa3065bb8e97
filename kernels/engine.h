/* What each back end implements; backend.c has all that they share. */
#pragma once
#include "kernels/backend.h"

/* Device memory that grows on demand. */
struct buffer {
    void *bytes;
    size_t size;
};

struct backend {
    const struct engine *engine;
    struct device device;
    struct problem problem; /* its pointers, like the population's, are the device's */
    struct population population;
    struct buffer mailbox;
    uint32_t box_words;
    uint64_t *weight_sums;
    void *own; /* the engine's */
};

struct engine {
    /* Zeroed, and aligned for any vector. NULL on failure. */
    void *(*allocate)(size_t bytes, struct error *err);
    void (*release)(void *block);
    /* `rows` stretches of `bytes`, between any of the host's and the device's memory. */
    bool (*copy)(void *to, size_t to_stride, const void *from, size_t from_stride, size_t bytes,
                 size_t rows, struct error *err);

    bool (*open)(struct backend *backend, struct error *err);
    void (*close)(struct backend *backend);
    bool (*evolve)(struct backend *backend, const struct job *jobs, const struct task *tasks,
                   unsigned count, struct error *err);
    bool (*review)(struct backend *backend, const struct task *tasks, unsigned count,
                   struct error *err);
    /* Packs, or unpacks and clears `valid` if a record is damaged. */
    bool (*ship)(struct backend *backend, const struct shipment *shipments, unsigned count,
                 bool unpack, bool *valid, struct error *err);
    /* Writes each island's weight to weight_sums. */
    bool (*weigh)(struct backend *backend, const struct pressure *pressures,
                  const uint8_t *attempts, struct error *err);
    /* Inclusive and in place. */
    bool (*prefix_sum)(struct backend *backend, uint64_t *values, size_t count, struct error *err);
    bool (*count_offspring)(struct backend *backend, uint64_t ranks_before, struct comb comb,
                            uint8_t *offspring, struct error *err);
};

extern const struct engine cpu_engine, cuda_engine;

const struct engine *engine_for(const struct device *device);
bool engine_copy(const struct engine *engine, void *to, const void *from, size_t bytes,
                 struct error *err);
/* Loses the contents if it has to grow. */
bool buffer_reserve(const struct engine *engine, struct buffer *buffer, size_t size,
                    struct error *err);
