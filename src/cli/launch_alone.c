/* launch.h in a build without MPI. */
#include "cli/launch.h"
#include "cli/launcher.h"

struct ranks *launch_start(struct error *err)
{
    if (launcher_detect().tasks == 1)
        return ranks_alone();
    refuse(err, "the launcher started several tasks, but this evogate was built without MPI");
    return NULL;
}

void launch_finish(struct ranks *ranks)
{
    ranks_finish(ranks);
}

bool launch_give_up(struct ranks *ranks, struct error *err)
{
    (void)err;
    ranks_finish(ranks);
    return true;
}
