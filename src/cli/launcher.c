#include "cli/launcher.h"

#include <glib.h>
#include <stdlib.h>

/* The first of these variables that holds a number; -1 if none does. */
static int first_number(const char *const *variables)
{
    for (; *variables; variables++) {
        const char *text = getenv(*variables);
        guint64 number = 0;
        if (text && g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT - 1, &number, NULL))
            return (int)number;
    }
    return -1;
}

struct launcher launcher_detect(void)
{
    static const char *const ranks[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", NULL};
    /* Slurm's comes last: inside a job, mpirun starts its own helpers with srun. */
    static const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS",
                                        NULL};
    const int rank = first_number(ranks), size = first_number(sizes);
    const int task = MAX(rank, 0);
    return (struct launcher){rank >= 0, (unsigned)task, (unsigned)MAX(size, task + 1)};
}
