#include "kernels/cpu/evolve.h"

#include "kernels/operators/evolve.h"

void EVOLVE_FUNCTION(const struct problem *problem, const struct population *population,
                     const struct job *job, const struct task *task, uint32_t walker,
                     uint32_t *arena)
{
    evolve_walker(problem, population, job, task, walker, true, arena,
                  arena + arena_layout(problem, job, task, COLUMN_PADDING).bounds);
}
