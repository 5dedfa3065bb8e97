/* How wide and how hot sweeps are, and how much of the device they get. Work is counted, in the
 * units of a walker's, so the clock decides nothing. */
#pragma once
#include "kernels/sweep/sweep.h"
#include "search/context.h"
#include "search/sweeper.h"

enum { MAX_SWEEP_WIDTH = 128, LONGEST_PULSE = 1 << 20 };

uint32_t sweep_width(const struct context *context, uint32_t gates);
uint64_t pulse_length(const struct tuning *tuning, uint64_t sweeps_done);

/* Tables differ tenfold in the heat that suits them. After a pulse that left it at this cost, a
 * sweeper is cooler if it has not recovered, and hotter if it has stalled. */
uint32_t adapted_heat(const struct tuning *tuning, const struct sweeper *sweeper, uint64_t cost);
/* From half to twice as much. */
uint32_t varied_heat(const struct tuning *tuning, uint32_t heat, struct stream *stream);

/* What the walkers have taken off the champion's price in this pulse. */
uint32_t walkers_gain(const struct sweepers *sweepers, const struct context *context);
/* By what each side has gained for its work in the pulse that has ended. */
uint32_t next_sweep_share(const struct sweepers *sweepers, const struct context *context);

/* What the sweepers get of the next epoch. */
struct allowance {
    uint32_t sweeps; /* of each */
    uint64_t credit; /* that is left */
};

struct allowance sweep_allowance(const struct sweepers *sweepers, const struct context *context);

/* For the sweep with this number, which is in the present pulse. */
struct sweep_rules sweep_rules(const struct sweepers *sweepers, const struct context *context,
                               const struct sweeper *sweeper, uint64_t sweep);
