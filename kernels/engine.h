/* What each back end implements; backend.c and residents.c have all that they share. */
#pragma once
#include "core/deadline.h"
#include "kernels/device.h"
#include "kernels/population.h"
#include "kernels/sweep/sweep.h"
#include "kernels/window.h"

struct visit_launch;
struct walk_launch;

/* Device memory that grows on demand. */
struct buffer {
    void *bytes;
    size_t size;
};

/* The device memory that a population owns; none if its number is free. */
struct holding {
    struct buffer fixed;   /* the problem, the weights and the ranking */
    struct buffer records; /* both generations, and the epoch bests */
};

struct backend {
    const struct engine *engine;
    struct device device;
    struct population *populations; /* by number */
    struct holding *holdings;
    uint32_t numbers, first_free; /* no number below the second is free */
    bool populations_changed;     /* since they were last copied to the device */
    struct buffer placed_populations, requests, answers, mailbox, sweep_arenas;
    unsigned host_threads;
    void *own; /* the engine's */
};

/* Pointers to requests and answers are the device's, but for those of `orders`. */
struct engine {
    /* Zeroed, and aligned for any vector. NULL on failure. */
    void *(*allocate)(size_t bytes, struct error *err);
    void (*release)(void *block);
    /* `rows` stretches of `bytes`, between any of the host's and the device's memory. */
    bool (*copy)(void *to, size_t to_stride, const void *from, size_t from_stride, size_t bytes,
                 size_t rows, struct error *err);

    bool (*open)(struct backend *backend, struct error *err);
    void (*close)(struct backend *backend);
    /* May leave the children unfinished once the deadline has passed. */
    bool (*evolve)(struct backend *backend, const struct orders *orders,
                   const struct deadline *deadline, struct error *err);
    bool (*review)(struct backend *backend, const struct task *tasks, size_t count,
                   struct summary *summaries, struct error *err);
    /* Sets `damaged` if a record to be unpacked is not valid. */
    bool (*ship)(struct backend *backend, enum ship_action action, const struct shipment *shipments,
                 size_t count, uint32_t *damaged, struct error *err);
    /* Inclusive and in place. */
    bool (*prefix_sum)(struct backend *backend, uint64_t *values, size_t count, struct error *err);

    /* How many sweeps of this width keep the device busy. */
    size_t (*sweeps_at_once)(const struct backend *backend, uint32_t width);
    /* `sweeps` is the host's copy of what the requests begin with. May leave them unfinished once
     * the deadline has passed. */
    bool (*sweep)(struct backend *backend, const struct sweep *sweeps, size_t count,
                  const struct deadline *deadline, struct error *err);
    /* `launch` is the host's. May leave windows out once the deadline has passed. */
    bool (*anneal)(struct backend *backend, const struct window_launch *launch,
                   const struct deadline *deadline, struct error *err);
    /* The same for visits to mapped circuits. */
    bool (*visit)(struct backend *backend, const struct visit_launch *launch,
                  const struct deadline *deadline, struct error *err);
    /* And for walks on circuits of XORs. */
    bool (*walk)(struct backend *backend, const struct walk_launch *launch,
                 const struct deadline *deadline, struct error *err);
};

static inline const struct population *placed_populations(const struct backend *backend)
{
    return (const struct population *)backend->placed_populations.bytes;
}

extern const struct engine cpu_engine, cuda_engine;

bool engine_copy(const struct engine *engine, void *to, const void *from, size_t bytes,
                 struct error *err);
/* Loses the contents if it has to grow. */
bool buffer_reserve(const struct engine *engine, struct buffer *buffer, size_t size,
                    struct error *err);
bool buffer_upload(const struct engine *engine, struct buffer *buffer, const void *contents,
                   size_t size, struct error *err);
