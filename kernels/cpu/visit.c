#include "kernels/cpu/evolve.h"

#include "kernels/cells/narrow/visit.h"
#include "kernels/cells/visit.h"

void VISIT_FUNCTION(const struct visit_launch *launch, uint32_t index,
                    const struct deadline *deadline, uint64_t *arena)
{
    if (launch->tasks[index].is_narrow)
        make_narrow_visit(launch, index, deadline, &(struct narrow_arena){0});
    else
        make_visit(launch, index, deadline, arena);
}
