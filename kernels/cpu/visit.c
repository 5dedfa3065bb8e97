#include "kernels/cpu/evolve.h"

#include "kernels/cells/visit.h"

void VISIT_FUNCTION(const struct visit_launch *launch, uint32_t index,
                    const struct deadline *deadline, uint64_t *arena)
{
    make_visit(launch, index, deadline, arena);
}
