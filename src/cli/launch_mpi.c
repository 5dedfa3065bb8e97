/* launch.h in a build with MPI. */
#include "cli/launch.h"
#include "cli/launcher.h"
#include "core/clock.h"
#include "mpi/communicator.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GRACE_SECONDS = 1 }; /* for the other ranks to meet the same failure */

static MPI_Comm failures; /* apart, because the other ranks may be inside any call of the run's */
static bool finished_together;

static void leave_mpi(int status, void *unused)
{
    (void)unused;
    if (finished_together)
        MPI_Finalize();
    else
        MPI_Abort(MPI_COMM_WORLD, status ? status : EXIT_FAILURE);
}

static void refuse_launcher(struct error *err)
{
    char library[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    MPI_Get_library_version(library, &length);
    refuse(err,
           "the launcher started several tasks, but MPI sees each one alone: the launcher does not "
           "match this evogate's MPI library (%.*s). Use that library's own mpirun, or another of "
           "the choices in srun --mpi=list",
           (int)strcspn(library, ",\n"), library);
}

static struct ranks *start_mpi(const struct launcher *launcher, struct error *err)
{
    int threading = 0, size = 0;
    if (MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading) != MPI_SUCCESS) {
        fail(err, "MPI did not start");
        return NULL;
    }
    on_exit(leave_mpi, NULL);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size == 1 && launcher->tasks > 1) {
        finished_together = true;
        refuse_launcher(err);
        return NULL;
    }
    MPI_Comm_dup(MPI_COMM_WORLD, &failures);
    return ranks_from_communicator(MPI_COMM_WORLD);
}

struct ranks *launch_start(struct error *err)
{
    const struct launcher launcher = launcher_detect();
    if (launcher.offers_mpi)
        return start_mpi(&launcher, err);
    if (launcher.tasks == 1)
        return ranks_alone();
    refuse(err,
           "srun started %u tasks without MPI: use srun --mpi=pmix, or unset "
           "SLURM_STEP_NUM_TASKS if they are separate runs",
           launcher.tasks);
    return NULL;
}

void launch_finish(struct ranks *ranks)
{
    if (ranks_launched(ranks))
        MPI_Comm_free(&failures);
    ranks_finish(ranks);
    finished_together = true;
}

/* Whether every rank joins the barrier within the grace. */
static bool all_arrive(MPI_Request *barrier)
{
    int done = 0;
    for (const double end = clock_seconds() + GRACE_SECONDS; !done && clock_seconds() < end;) {
        MPI_Test(barrier, &done, MPI_STATUS_IGNORE);
        usleep(100);
    }
    return done;
}

/* If some do not come at once, the later ranks are told that this one has failed. */
static bool all_have_failed(const struct ranks *ranks)
{
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(failures, &barrier);
    if (all_arrive(&barrier))
        return true;
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): a freed request needs no wait */
    for (unsigned later = ranks_self(ranks) + 1; later < ranks_count(ranks); later++) {
        MPI_Request notice = MPI_REQUEST_NULL;
        MPI_Isend(NULL, 0, MPI_BYTE, (int)later, 0, failures, &notice);
        MPI_Request_free(&notice);
    }
    return all_arrive(&barrier);
}

static bool an_earlier_rank_failed(void)
{
    int notified = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, failures, &notified, MPI_STATUS_IGNORE);
    return notified;
}

bool launch_give_up(struct ranks *ranks, struct error *err)
{
    if (ranks_count(ranks) == 1 || all_have_failed(ranks)) {
        const bool reports = ranks_self(ranks) == 0;
        launch_finish(ranks);
        return reports;
    }
    const bool reports = !an_earlier_rank_failed();
    if (reports)
        ranks_name_self(ranks, err);
    else
        sleep(10 * GRACE_SECONDS); /* leaving first would end the job before the report */
    return reports;
}
