#include "kernels/cpu/phases.h"

#include "kernels/sweep/move.h"
#include "kernels/sweep/settle.h"

static void simulate(const struct sweep *sweep, uint32_t part, uint32_t parts, uint32_t *scratch)
{
    simulate_share(sweep, share_of(sweep, part, parts), scratch);
}

static void move(const struct sweep *sweep, uint32_t layer, uint32_t node, uint32_t *scratch)
{
    _Alignas(64) struct desk desk;
    move_gate(sweep, sweep->layer_starts[layer], node, &desk, scratch);
}

static void settle(const struct sweep *sweep, uint32_t layer, uint32_t part, uint32_t parts)
{
    pass_demands_down(sweep, layer, share_of(sweep, part, parts));
    if (part == 0)
        count_readers(sweep, layer);
}

const struct sweep_phases SWEEP_PHASES = {simulate, move, settle};
