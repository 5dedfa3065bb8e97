#include "kernels/cpu/evolve.h"

#include "kernels/operators/anneal.h"

void ANNEAL_FUNCTION(const struct window_launch *launch, uint32_t index, uint32_t *arena)
{
    anneal_window(launch, index, launch->timed, false, arena);
}
