/* After the gates of a layer have moved, the earlier nodes learn what is asked of them. */
#pragma once
#include "kernels/sweep/chains.h"

TEAM_FN void pass_demands_down(const struct sweep *sweep, uint32_t layer, struct share share)
{
    const uint32_t start = sweep->layer_starts[layer];
    EACH_STRIP (item, (sweep->layer_starts[layer + 1] - start) * 2) {
        const uint32_t index = item / 2, at = share.first * STRIP_WORDS;
        const struct chain *chain = sweep->chains + start + index;
        for (uint32_t i = item % 2; i <= chain->links; i += 2) {
            const uint32_t node = chain->literals[i] / 2;
            if (node >= first_gate(sweep))
                or_strips(column_of(sweep, sweep->care, node) + at,
                          demands_of(sweep, index, i) + at, share.count);
        }
    }
}

TEAM_FN void hold_literals(const struct sweep *sweep, uint32_t gate)
{
    const struct chain chain = sweep->chains[gate];
    UNROLLED
    for (uint32_t i = 0; i <= MAX_LINKS; i++) {
        const uint32_t node = chain.literals[i] / 2;
        if (i > chain.links || node < first_gate(sweep))
            continue;
        team_add(sweep->readers + node, 1);
        if (sweep->rules.max_depth)
            team_min(sweep->due + node, sweep->due[gate] - lesser(i + 1, chain.links));
    }
}

/* The member that takes a gate's last reader goes on to that gate's operands. */
TEAM_FN void release_operands(const struct sweep *sweep, uint32_t gate)
{
    for (uint32_t waiting = 0; gate;) {
        const struct sweep_node operands = sweep->gates[gate];
        const uint32_t a = operands.a / 2, b = operands.b / 2;
        const bool a_dies = a >= first_gate(sweep) && !team_add(sweep->readers + a, UINT32_MAX);
        const bool b_dies = b >= first_gate(sweep) && !team_add(sweep->readers + b, UINT32_MAX);
        if (a_dies && b_dies) {
            sweep->next_dead[b] = waiting;
            waiting = b;
        }
        gate = a_dies ? a : b_dies ? b : waiting;
        if (gate && gate == waiting)
            waiting = sweep->next_dead[gate];
        if (gate)
            team_clear(sweep->alive + gate / 32, 1u << gate % 32);
    }
}

/* For one team. A gate that one move counted as freed may have been taken by another; then it
 * stays, and the circuit is right all the same. */
TEAM_FN void count_readers(const struct sweep *sweep, uint32_t layer)
{
    const uint32_t start = sweep->layer_starts[layer];
    const uint32_t count = sweep->layer_starts[layer + 1] - start;
    EACH_ITEM (index, count)
        hold_literals(sweep, start + index);
    team_sync();
    EACH_ITEM (index, count)
        if (sweep->readers[start + index])
            release_operands(sweep, start + index);
}
