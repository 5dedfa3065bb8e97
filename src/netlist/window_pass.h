/* One pass over a part: the host's work before and after the device anneals its windows. */
#pragma once
#include "kernels/windows.h"
#include "netlist/round.h"
#include "netlist/timing.h"

struct window_pass {
    struct circuit *part; /* changed in place */
    uint32_t *bound;      /* as timing_for takes it */
    uint32_t walkers;     /* that the part can count on */
    struct stream stream;
    uint64_t work; /* ordered so far, in the kernels' units */

    struct pieces windows;
    struct timing timing;
    struct window_order *orders; /* by window; NULL between passes */
};

void window_pass_begin(struct window_pass *pass, const struct workshop *workshop);
/* Stitches in the results that are proved and on time. False if one is wrong. Between passes it
 * does nothing. */
bool window_pass_end(struct window_pass *pass);
