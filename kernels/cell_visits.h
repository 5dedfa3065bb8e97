/* Anneals mapped circuits on a back end's device. The CPU and the GPU give the same circuits. */
#pragma once
#include "core/deadline.h"
#include "core/network.h"
#include "kernels/cells/layout.h"

struct backend;

/* What visits need to know of a technology. */
struct cell_kit {
    const struct technology *technology;
    struct cell_rules rules;
    struct form *forms;
    struct narrow_rules narrow;
};

/* The rows that a circuit must get right, as visit_task.rows_at has them. */
struct visit_rows {
    uint32_t words;
    uint64_t *columns;
};

struct visit_order {
    const struct network *network; /* right on the rows, with no dead cell; it must fit */
    const struct visit_rows *rows; /* orders in a row that have the same share one copy */
    const uint32_t *times;         /* as visit_task.times_at, or NULL */
    uint32_t moves, first_temperature, last_temperature;
    bool is_narrow; /* then it fits a narrow visit, and has no times */
    struct stream stream;
    /* Where to put the circuit that it ends with, and the best that it met. Either may be NULL.
     * Of equals, the best is the last. They are not proved. */
    struct network *last, *best;
};

/* Whether the CPU can visit it, and whether every device can. */
bool visit_fits_host(const struct cell_kit *kit, const struct network *network);
bool visit_fits(const struct cell_kit *kit, const struct network *network, uint32_t words);
/* Whether the far quicker moves of kernels/cells/narrow/ can visit it, with so many nodes to spare.
 */
bool visit_fits_narrow(const struct cell_kit *kit, const struct network *network, uint32_t words,
                       uint32_t spare);

/* Unless it is done, there are no results. Adds the time that the device took. */
enum outcome backend_visit(struct backend *backend, const struct cell_kit *kit,
                           const struct visit_order *orders, size_t count,
                           const struct deadline *deadline, double *device_seconds,
                           struct error *err);

struct packed_cell pack_cell(const struct technology *technology, const struct cell *cell);
struct cell unpack_cell(const struct packed_cell *packed);
