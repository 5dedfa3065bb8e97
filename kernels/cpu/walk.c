#include "kernels/cpu/evolve.h"

#include "kernels/linear/walk.h"

void WALK_FUNCTION(const struct walk_launch *launch, uint32_t index,
                   const struct deadline *deadline, uint64_t *arena)
{
    make_walk(launch, index, deadline, arena);
}
