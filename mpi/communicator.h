/* Ranks over MPI. Only a build that has MPI has this. */
#pragma once
#include "mpi/ranks.h"

#include <mpi.h>

/* Collective. The caller starts MPI, and ends it after ranks_finish. The ranks talk on a duplicate
 * of `comm`, and only from the thread that calls them. MPI's own failures end the job. */
struct ranks *ranks_from_communicator(MPI_Comm comm);
