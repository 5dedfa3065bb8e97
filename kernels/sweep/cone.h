/* A moving gate's surroundings: the gates that only it keeps alive, and the nodes it may read. */
#pragma once
#include "kernels/sweep/desk.h"

/* The members that stay if the node is read. */
TEAM_FN uint32_t kept_by(const struct cone *cone, uint32_t node)
{
    uint32_t kept = 0;
    for (uint32_t i = 1; i < cone->count; i++)
        kept |= cone->nodes[i] == node ? cone->beneath[i] : 0;
    return kept;
}

TEAM_FN uint32_t cost_of_members(const struct move *move, uint32_t members)
{
    const uint32_t xors = move->desk->cone.xors;
    return count_ones(members & ~xors) * move->sweep->rules.and_cost +
           count_ones(members & xors) * move->sweep->rules.xor_cost;
}

/* Whether the cone has the AND of these two already. */
TEAM_FN bool cone_has_and(const struct cone *cone, uint32_t a, uint32_t b)
{
    bool found = false;
    for (uint32_t i = 0; i < cone->count; i++)
        found |= (cone->a[i] == a && cone->b[i] == b) || (cone->a[i] == b && cone->b[i] == a);
    return found;
}

/* Other teams read the circuit meanwhile, so the readers are counted here and not taken off. */
TEAM_FN void find_cone(const struct move *move)
{
    const struct sweep *sweep = move->sweep;
    struct cone *cone = &move->desk->cone;
    uint32_t count = 1, uses = 0, xors = 0;
    cone->nodes[0] = move->node;
    for (uint32_t i = 0; i < count; i++) {
        const struct sweep_node gate = sweep->gates[cone->nodes[i]];
        const uint32_t readers[] = {sweep->readers[gate.a / 2], sweep->readers[gate.b / 2]};
        cone->a[i] = gate.a;
        cone->b[i] = gate.b;
        cone->beneath[i] = 0;
        xors |= gate.is_xor << i;
        UNROLLED
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t operand = (side ? gate.b : gate.a) / 2;
            uint32_t inside = 1;
            for (uint32_t use = 0; use < uses; use++)
                inside += cone->operand_uses[use] == operand;
            cone->operand_uses[uses++] = operand;
            if (inside == readers[side] && operand >= first_gate(sweep) && count < MAX_CONE)
                cone->nodes[count++] = operand;
        }
    }
    cone->count = count;
    cone->xors = xors;
    for (uint32_t i = count; i-- > 0;)
        cone->beneath[i] = 1u << i | kept_by(cone, cone->a[i] / 2) | kept_by(cone, cone->b[i] / 2);
}

/* The index of a strip of nodes in the window, or NOTHING. */
TEAM_FN uint32_t window_index(const struct window *window, uint32_t strip)
{
    uint32_t index = NOTHING;
    for (uint32_t i = 0; i < window->count; i++)
        index = window->strips[i] == strip ? i : index;
    return index;
}

TEAM_FN void widen_window(struct window *window, uint32_t strip)
{
    if (window->count < WINDOW_STRIPS && window_index(window, strip) == NOTHING)
        window->strips[window->count++] = strip;
}

/* All earlier nodes if they fit. If not, the inputs, the neighbours and others at random. */
TEAM_FN void choose_window(const struct move *move)
{
    const struct sweep *sweep = move->sweep;
    struct window *window = &move->desk->window;
    const uint32_t strips = strips_for(move->layer_start);
    uint32_t count = 0;
    UNROLLED
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t operand = (side ? move->gate.b : move->gate.a) / 2;
        window->neighbours[count++] = operand;
        if (operand >= first_gate(sweep)) {
            window->neighbours[count++] = sweep->gates[operand].a / 2;
            window->neighbours[count++] = sweep->gates[operand].b / 2;
        }
    }
    window->num_neighbours = count;
    if (strips <= WINDOW_STRIPS) {
        for (uint32_t i = 0; i < strips; i++)
            window->strips[i] = i;
        window->count = strips;
        return;
    }
    window->count = 0;
    widen_window(window, 0);
    for (uint32_t i = 0; i < count; i++)
        widen_window(window, window->neighbours[i] / STRIP_BITS);
    for (uint32_t i = chance_below(move, FOR_WINDOW, 0, strips); window->count < WINDOW_STRIPS; i++)
        widen_window(window, i % strips);
}

/* Both take and give a literal. */
TEAM_FN uint32_t literal_at(const struct window *window, uint32_t place)
{
    return window->strips[place / (2 * STRIP_BITS)] * 2 * STRIP_BITS + place % (2 * STRIP_BITS);
}

TEAM_FN uint32_t place_of(const struct window *window, uint32_t literal)
{
    return window_index(window, literal / (2 * STRIP_BITS)) * 2 * STRIP_BITS +
           literal % (2 * STRIP_BITS);
}
