/* Carries the search between the ranks and rank 0's checkpoint, one rank's block at a time. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "mpi/ranks.h"
#include "run/failure.h"
#include "search/instance.h"

struct populations {
    struct ranks *ranks;
    struct instance *instance;
    struct checkpoint *record; /* every rank's has the table, islands, population and levels */
};

/* Collective. A method's `save`. */
bool populations_save(const struct populations *populations, const char *path, const char *previous,
                      struct failure *failure, struct error *err);
/* Collective, on an instance just prepared. `file` is where rank 0 read its record from, if it did.
 */
bool populations_restore(const struct populations *populations, const char *file,
                         struct error *err);
