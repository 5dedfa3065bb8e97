/* The start and the end of this process as one of a job's ranks. The command owns MPI. */
#pragma once
#include "mpi/ranks.h"

/* At most once in a process. A process that no launcher started is one rank, and never starts MPI.
 * Refuses tasks that cannot reach each other, since all would write the same files. NULL on
 * failure. */
struct ranks *launch_start(struct error *err);

/* Collective. MPI itself ends when the process exits, so rank 0 can still print. A process that
 * exits without this call takes all the others with it. */
void launch_finish(struct ranks *ranks);

/* Takes the place of launch_finish after a failure, wherever the other ranks are by then. Returns
 * true on the one rank that should report its error. If some ranks have not failed, they end when
 * that one exits. */
bool launch_give_up(struct ranks *ranks, struct error *err);
