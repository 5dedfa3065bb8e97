/* What mpirun, srun or the like say about this process in its environment. */
#pragma once
#include <stdbool.h>

struct launcher {
    bool offers_mpi;
    unsigned task;  /* this process; 0 unless the launcher offers MPI */
    unsigned tasks; /* at least so many were started together; 1 with no launcher */
};

struct launcher launcher_detect(void);
