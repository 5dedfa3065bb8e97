/* Carries the search between the ranks and rank 0's checkpoint, one rank's block at a time. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "mpi/ranks.h"
#include "run/method.h"
#include "search/instance.h"

struct populations {
    struct ranks *ranks;
    struct instance *instance;
    struct checkpoint *record; /* every rank's has the table, islands and population */
    unsigned levels;
};

/* Collective. A method's `save`. */
bool populations_save(const struct populations *populations, const char *path, const char *previous,
                      struct failure *failure, struct error *err);
/* Collective, on an instance just prepared. A method's `restore`. */
bool populations_restore(const struct populations *populations, const struct resumption *from,
                         struct error *err);
