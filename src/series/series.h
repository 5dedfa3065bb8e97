/* A series is many runs with the same options, which `evogate batch` makes. The ranks divide them.
 * Small tables are evolved together; anything else then has the device in turn. With a folder, each
 * circuit is written there, and a journal lets a later series leave out what is done. */
#pragma once
#include "core/warning.h"
#include "mpi/ranks.h"
#include "run/finding.h"
#include "run/spec.h"

struct series {
    const struct options *options; /* whose one "output", if any, is the folder */
    const struct spec *specs;
    size_t count;
    double birth;             /* "walltime" counts from this moment of clock_seconds */
    struct deadline deadline; /* hasten it to stop; runs that have not ended are dropped */

    /* On rank 0, on the thread that solves, once for each specification that is done or has
     * failed, now or in an earlier series. It takes the finding. */
    void (*hear)(size_t index, struct finding *finding, void *context);
    struct warner warner; /* on every rank; `hear` gets its context too */
    bool wants_circuits;  /* in the findings of other ranks and of earlier series too */

    struct lock_file *lock; /* its own */
};

/* Collective. A run that fails is only a finding with an "error". */
enum outcome series_solve(struct series *series, struct ranks *ranks, struct error *err);
/* As run_abandon. */
void series_abandon(struct series *series);
