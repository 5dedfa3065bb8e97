/* One move of a narrow circuit: a resubstitution of a random cell, as in kernels/cells/move.h. */
#pragma once
#include "kernels/cells/narrow/edit.h"
#include "kernels/cells/narrow/gates.h"
#include "kernels/cells/narrow/luts.h"

/* Finds the fan-out and its flipped values. Lanes that read each other repeat until they settle. */
HOT_FN void flip_moving(struct narrow_visit *visit)
{
    const struct narrow_nodes *nodes = visit->nodes;
    uint64_t *flipped = visit->arena->flipped, fanout = only(visit->moving);
    lanes_sync();
    EACH_LANE (node, visit->num_nodes)
        flipped[node] = nodes->values[node];
    SOLO_STORE(flipped[visit->moving], ~nodes->values[visit->moving]);
    EACH_CHUNK (i, visit->moving + 1, visit->num_nodes) {
        const uint32_t node = lesser(i, visit->num_nodes - 1), wiring = nodes->cells[node].wiring;
        const uint64_t operands = i == node ? nodes->operands[node] : 0;
        NO_UNROLL
        for (uint64_t news = fanout; lanes_any(operands & news);) {
            const bool is_due = operands & news;
            const uint64_t values = rows_of_cell(wiring, flipped);
            lanes_sync();
            if (is_due)
                flipped[node] = values;
            lanes_sync();
            news = (uint64_t)lanes_ballot(is_due) << (i - lane());
            fanout |= news;
        }
    }
    visit->fanout = fanout;
    visit->divisors = nodes_below(visit->num_nodes) & ~fanout & ~only(0);
}

/* Also gives the nodes that outputs read. */
HOT_FN struct need find_need(const struct narrow_visit *visit, uint64_t *drivers)
{
    const struct narrow_arena *arena = visit->arena;
    const uint64_t *values = visit->nodes->values;
    uint64_t care = 0, read = 0;
    EACH_LANE (output, visit->num_outputs) {
        const uint32_t driver = arena->outputs[output] / 2;
        care |= (arena->flipped[driver] ^ values[driver]) & arena->counted[output];
        read |= only(driver);
    }
    care = lanes_or64(care);
    *drivers = lanes_or64(read);
    const struct need need = {care & ~values[visit->moving], care & values[visit->moving]};
    return need;
}

HOT_FN void find_doomed(struct narrow_visit *visit, uint64_t drivers)
{
    const uint64_t *operands = visit->nodes->operands;
    const uint64_t mortal = ~drivers & ~nodes_below(visit->first_cell);
    uint64_t living = nodes_below(visit->num_nodes) & ~only(visit->moving);
    NO_UNROLL
    for (uint64_t suspects = operands[visit->moving] & mortal; suspects;) {
        const uint32_t node = highest_node(suspects);
        const struct need unread = {only(node), 0};
        suspects &= ~only(node);
        if (living & ~nodes_meeting(visit, operands, unread))
            continue;
        living &= ~only(node);
        suspects |= operands[node] & mortal;
    }
    visit->doomed = visit->divisors & ~living;
}

/* The literal of a node that can take the moving cell's place as it is, or NO_PROPOSAL. Only LUTs
 * absorb an inversion, and only outputs take a constant. */
HOT_FN uint32_t find_wire(struct narrow_visit *visit, struct need need, bool is_output)
{
    if (visit->fanout == only(visit->moving) && (!need.zeros || !need.ones))
        return need.ones != 0;
    const struct need inverse = {need.ones, need.zeros};
    const uint64_t same = nodes_meeting(visit, visit->nodes->values, need);
    const uint64_t opposite = visit->rules->lut_cost && !is_output
                                  ? nodes_meeting(visit, visit->nodes->values, inverse)
                                  : 0;
    if (!((same | opposite) & visit->divisors))
        return NO_PROPOSAL;
    const uint32_t node = draw_node(visit, (same | opposite) & visit->divisors);
    return 2 * node + !(same >> node & 1);
}

/* Returns how many new cells it has put, of which the last would replace the moving one. */
HOT_FN uint32_t propose_narrow(struct narrow_visit *visit, struct need need, uint32_t budget,
                               uint32_t attempt, uint32_t *attempts)
{
    const struct narrow_rules *rules = visit->rules;
    const bool may_add_two =
        budget >= 2 * rules->least_cost && visit->num_nodes < MOST_NARROW_NODES;
    if (rules->lut_cost) {
        *attempts = 1 + (may_add_two ? rules->double_tries : rules->single_tries);
        return propose_luts(visit, need, may_add_two, attempt + 1 == *attempts);
    }
    if (LANES > 1 && !attempt)
        list_partners(visit);
    *attempts = 1 + (may_add_two ? rules->double_tries : 0);
    return propose_gates(visit, need, budget,
                         may_add_two && (attempt || draw_odds(visit, rules->open_odds)));
}

LANE_FN void move_narrow_cell(struct narrow_visit *visit, uint32_t temperature)
{
    visit->moving =
        visit->first_cell + draw_below(&visit->stream, visit->num_nodes - visit->first_cell);
    flip_moving(visit);
    uint64_t drivers;
    const struct need need = find_need(visit, &drivers);
    find_doomed(visit, drivers);
    const uint32_t freed = cost_of_nodes(visit, visit->doomed | only(visit->moving));
    const uint32_t budget = freed + draw_slack(&visit->stream, temperature);
    uint32_t literal = find_wire(visit, need, drivers >> visit->moving & 1);
    uint64_t added = literal == NO_PROPOSAL ? 0 : find_revived(visit, only(literal / 2));
    NO_UNROLL
    for (uint32_t attempt = 0, attempts = need.zeros && need.ones;
         literal == NO_PROPOSAL && attempt < attempts; attempt++) {
        const uint32_t count = propose_narrow(visit, need, budget, attempt, &attempts);
        if (!count)
            continue;
        const uint32_t top = visit->num_nodes + count - 1;
        added = only(visit->num_nodes) | only(top) |
                find_revived(visit, visit->nodes->operands[visit->num_nodes] |
                                        visit->nodes->operands[top]);
        if (cost_of_nodes(visit, added) <= budget)
            literal = 2 * top;
    }
    if (literal == NO_PROPOSAL)
        return;
    visit->cost += cost_of_nodes(visit, added) - freed;
    replace_moving(visit, literal, added);
}
