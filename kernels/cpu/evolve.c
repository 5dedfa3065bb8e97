#include "kernels/cpu/evolve.h"

#include "kernels/operators/evolve.h"

void EVOLVE_FUNCTION(const struct assignment *assignment, uint32_t *arena)
{
    const struct arena_layout at = arena_layout(&assignment->population->problem, assignment->job,
                                                assignment->task, COLUMN_PADDING);
    evolve_walker(assignment, (struct known){true, true, false}, arena, arena + at.bounds);
}
