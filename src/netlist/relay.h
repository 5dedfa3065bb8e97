/* Takes a rank's parts through their passes. With a GPU they form two teams, and the host proves,
 * stitches and cuts one while the device anneals the other. That changes no result. */
#pragma once
#include "netlist/window_pass.h"

struct team {
    struct window_pass *passes; /* one whose part is zeroed sits out */
    uint32_t count;
};

/* Not collective. Adds to the round's moves, windows and device time. */
enum outcome run_passes(const struct workshop *workshop, struct team all, uint32_t num_passes,
                        struct round *round, const struct deadline *deadline, struct error *err);
