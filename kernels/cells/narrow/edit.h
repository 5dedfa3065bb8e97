/* Puts a node in the place of the moving cell. */
#pragma once
#include "kernels/cells/narrow/state.h"

/* The doomed cells that a set of nodes keeps alive. */
HOT_FN uint64_t find_revived(const struct narrow_visit *visit, uint64_t set)
{
    uint64_t revived = 0;
    NO_UNROLL
    while ((set &= visit->doomed & ~revived) != 0) {
        const uint32_t node = highest_node(set);
        revived |= only(node);
        set |= visit->nodes->operands[node];
    }
    return revived;
}

HOT_FN uint32_t invert_pin(uint32_t function, uint32_t pin)
{
    const uint32_t high = (uint32_t)input_entries(pin) & 255;
    return (function & high) >> (1 << pin) | (function & ~high) << (1 << pin);
}

HOT_FN uint32_t rewired(const struct narrow_visit *visit, uint32_t wiring, bool inverts)
{
    uint32_t function = wired_function(wiring), nodes = 0;
    for (uint32_t pin = 0; pin < NARROW_PINS; pin++) {
        nodes |= (uint32_t)visit->arena->places[wired_node(wiring, pin)] << 8 * pin;
        if (inverts && wired_node(wiring, pin) == visit->moving)
            function = invert_pin(function, pin);
    }
    return nodes | function << 24;
}

/* The `earlier` nodes come first, and then the rest of the fan-out. */
HOT_FN void reorder_nodes(struct narrow_visit *visit, uint64_t earlier, uint32_t literal)
{
    struct narrow_arena *arena = visit->arena;
    const struct narrow_nodes *from = visit->nodes;
    struct narrow_nodes *to = arena->banks + (from == arena->banks);
    const uint64_t later = visit->fanout & ~only(visit->moving);
    EACH_MEMBER (node, earlier | visit->fanout) {
        const uint32_t heir = node == visit->moving ? literal / 2 : node;
        arena->places[node] =
            (uint8_t)(later >> node & 1
                          ? count_rows(earlier) + count_rows(later & nodes_below(node))
                          : count_rows(earlier & nodes_below(heir)));
    }
    lanes_sync();
    EACH_MEMBER (node, (earlier | later) & ~nodes_below(visit->first_cell)) {
        const uint32_t place = arena->places[node];
        const struct narrow_cell cell = {rewired(visit, from->cells[node].wiring, literal & 1),
                                         from->cells[node].label};
        to->cells[place] = cell;
        to->operands[place] = wired_set(cell.wiring);
        to->values[place] = from->values[node];
    }
    EACH_LANE (output, visit->num_outputs) {
        const uint32_t own = arena->outputs[output];
        arena->outputs[output] =
            (uint8_t)(2 * arena->places[own / 2] + (own / 2 == visit->moving ? literal : own) % 2);
    }
    lanes_sync();
    visit->nodes = to;
    visit->num_nodes = count_rows(earlier | later);
}

/* `added` are the new cells and the doomed ones that stay. Where the moving cell's values change,
 * its fan-out takes the flipped ones, so nothing is simulated again. */
HOT_FN void replace_moving(struct narrow_visit *visit, uint32_t literal, uint64_t added)
{
    struct narrow_nodes *nodes = visit->nodes;
    const uint32_t heir = literal / 2, moving = visit->moving;
    const uint64_t changed = nodes->values[moving] ^ nodes->values[heir] ^ spread64(literal);
    lanes_sync();
    EACH_MEMBER (node, changed ? visit->fanout : 0)
        nodes->values[node] =
            choose_rows(changed, nodes->values[node], visit->arena->flipped[node]);
    lanes_sync();
    if (added == (visit->doomed | only(heir)) && heir == visit->num_nodes &&
        !(nodes->operands[heir] >> moving))
        put_node(visit, moving, nodes->cells[heir]);
    else
        reorder_nodes(visit, (visit->divisors & ~visit->doomed) | added | only(0), literal);
}
