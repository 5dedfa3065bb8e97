/* A sweeper is a large circuit that is improved by sweeps, in pulses from hot to cold. After each
 * pulse the better sweepers replace the worse. Every rank holds them all and changes them alike. */
#pragma once
#include "search/context.h"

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

/* Whether the champion of the first level is one for sweeps. */
bool sweeps_are_due(const struct context *context);

/* What sweepers are compared by. */
uint64_t sweeper_cost(const struct context *context, const struct circuit *nodes);

/* After the starts are built, and after every epoch: founds the sweepers, ends a pulse, or lets
 * them rest. */
void advance_sweepers(struct sweepers *sweepers, const struct context *context);
void sweepers_free(struct sweepers *sweepers);
