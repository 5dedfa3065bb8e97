/* Anneals circuits of XORs on a back end's device. The CPU and the GPU give the same circuits. */
#pragma once
#include "core/circuit.h"
#include "core/deadline.h"
#include "kernels/linear/layout.h"

struct backend;

struct walk_order {
    const struct circuit *circuit; /* for which walk_accepts */
    struct walk_task task;         /* but for its record_at and most_load */
    /* The results, which are not proved. There is a `best` only if its rank is under `to_beat`. */
    struct circuit last, best;
    uint32_t best_rank;
};

/* Whether a valid circuit has only plain XORs, and is neither too large nor too deep. */
bool walk_accepts(const struct walk_rules *rules, const struct circuit *circuit);

/* Unless it is done, there are no results. Adds the time that the device took. */
enum outcome backend_walk(struct backend *backend, const struct walk_rules *rules,
                          struct walk_order *orders, size_t count, uint32_t to_beat,
                          const struct deadline *deadline, double *device_seconds,
                          struct error *err);
