/* Anneals windows on a back end's device. The CPU and the GPU give the same circuits. */
#pragma once
#include "core/circuit.h"
#include "core/deadline.h"
#include "kernels/window.h"

struct backend;

struct window_order {
    /* AND and XOR gates, none dead; at most MAX_WINDOW_INPUTS and MAX_WINDOW_GATES. */
    const struct circuit *circuit;
    const uint32_t *times; /* as problem.times, if the rules are timed */
    uint32_t walkers;      /* each makes a visit of its own, and the best result counts */
    uint32_t work, temperature;
    struct stream stream;
    struct circuit *result; /* zeroed, and left so if no walker has one; it is not proved */
};

struct window_effort {
    uint64_t moves;
    double device_seconds;
};

/* Adds to `effort`. Unless it is done, there are no results. */
enum outcome backend_anneal(struct backend *backend, const struct window_rules *rules,
                            const struct window_order *orders, size_t count,
                            const struct deadline *deadline, struct window_effort *effort,
                            struct error *err);
