/* A sweeper is a large circuit that is improved by sweeps, in pulses from hot to cold. Every rank
 * holds all the sweepers and changes them alike. */
#pragma once
#include "core/circuit.h"
#include "core/history.h"

enum { MAX_SWEEPERS = 64 };

struct sweeper {
    struct circuit nodes; /* AND and XOR gates, unnamed, none dead */
    struct pedigree pedigree;
    uint32_t heat;              /* that its pulses begin with */
    uint64_t cost_before_pulse; /* its own, or its mother's */
};

/* All of this is kept in a checkpoint. */
struct sweepers {
    uint32_t count; /* 0 while the best circuit is small */
    uint32_t width; /* gates of one circuit that move at once */
    struct sweeper all[MAX_SWEEPERS];
    uint64_t sweeps, pulse_start, pulse_length; /* of each sweeper, since they were founded */
    uint32_t share;                             /* thousandths of the work */
    uint64_t credit;                            /* work that they are owed */
    uint32_t price_before_pulse, gain;          /* of the champion; what sweeps have taken off it */
};
