#include "kernels/cpu/evolve.h"

#include "kernels/cells/visit.h"

void VISIT_FUNCTION(const struct visit_launch *launch, uint32_t index, uint64_t *arena)
{
    make_visit(launch, index, arena);
}
