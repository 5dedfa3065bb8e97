/* Sweeps circuits on a back end's device. The CPU and the GPU give the same circuits. */
#pragma once
#include "core/circuit.h"
#include "core/deadline.h"
#include "kernels/sweep/sweep.h"

struct backend;

/* The rows that sweeps keep right, in the device's memory; see sweep.table. They must be shuffled.
 */
struct sweep_table {
    uint32_t *columns;
    uint32_t strips;
};

bool backend_place_table(struct backend *backend, struct sweep_table *table,
                         const uint32_t *columns, size_t count, struct error *err);
void backend_remove_table(struct backend *backend, struct sweep_table *table);

struct sweep_order {
    const struct sweep_table *table;
    struct circuit *circuit; /* AND and XOR gates, none dead, and no deeper than the rules allow */
    struct sweep_rules rules;
    uint32_t width; /* gates that move at once, at most */
    struct stream stream;
};

/* What a sweep takes of the device's memory. */
uint64_t sweep_bytes(const struct circuit *circuit, uint32_t strips, uint32_t width);

/* Sweeps each circuit once, in place; its outputs keep their values on the specified rows. As many
 * run at once as fit in `most_bytes`, which changes no result. Stopped, it leaves some unswept. */
enum outcome backend_sweep(struct backend *backend, const struct sweep_order *orders, size_t count,
                           uint64_t most_bytes, const struct deadline *deadline, struct error *err);
