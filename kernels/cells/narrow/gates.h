/* Proposes one gate of a list for the moving cell, or one with another under it. A form's inputs
 * are x, y and z. Once the earlier ones are chosen, what the next must be is a need of its own. */
#pragma once
#include "kernels/cells/narrow/state.h"

enum { TOP_TRIES = 4, FEW_FIRSTS = 4, PARTNERS_AT_ONCE = 8 };

HOT_FN uint64_t wrong_rows(uint64_t values, struct need need)
{
    return (values & need.zeros) | (~values & need.ones);
}

HOT_FN struct need need_of_z(uint32_t function, struct need need, uint64_t x, uint64_t y)
{
    const struct need own = {wrong_rows(rows_of_two(function >> 4, x, y), need),
                             wrong_rows(rows_of_two(function, x, y), need)};
    return own;
}

/* Leaves a value of z on every row that meets the need. */
HOT_FN struct need need_of_y(uint32_t function, struct need need, uint64_t x)
{
    const struct need low = need_of_z(function, need, x, 0);
    const struct need high = need_of_z(function, need, x, UINT64_MAX);
    const struct need own = {high.zeros & high.ones, low.zeros & low.ones};
    return own;
}

HOT_FN void put_gate(const struct narrow_visit *visit, uint32_t node,
                     const struct narrow_form *form, uint32_t x, uint32_t y, uint32_t z)
{
    const uint32_t nodes = x << 8 | y << 16 | z << 24;
    struct narrow_cell cell = {form->cell.wiring >> 24 << 24, form->cell.label};
    for (uint32_t pin = 0; pin < NARROW_PINS; pin++)
        cell.wiring |= wired_node(nodes, wired_node(form->cell.wiring, pin)) << 8 * pin;
    put_node(visit, node, cell);
}

/* The nodes for which some divisor meets `low` where they are 0, and `high` where they are 1. The
 * tests do not wait for each other, so a warp is far quicker at them than at trying the nodes in
 * turn. A core is not, and leaves them out, which changes no result. */
HOT_FN uint64_t nodes_with_partner(const struct narrow_visit *visit, struct need low,
                                   struct need high)
{
    const uint64_t *partners = visit->arena->partners;
    uint64_t set = 0;
    EACH_NODES (first, visit) {
        const node_words own = words_from(visit->nodes->values + first);
        const node_words zeros = (~own & low.zeros) | (own & high.zeros);
        const node_words ones = (~own & low.ones) | (own & high.ones);
        node_votes any = (own & 0) != 0;
        NO_UNROLL
        for (uint32_t i = 0; i < count_rows(visit->divisors); i += PARTNERS_AT_ONCE)
            for (uint32_t k = i; k < i + PARTNERS_AT_ONCE; k++)
                any |= ((partners[k] & zeros) | (~partners[k] & ones)) == 0;
        set |= gather_votes(any) << first;
    }
    return set;
}

/* The divisors' values in a row. The first input's fill the last group. */
HOT_FN void list_partners(const struct narrow_visit *visit)
{
    const uint64_t *values = visit->nodes->values;
    const uint32_t count = count_rows(visit->divisors);
    EACH_MEMBER (node, visit->divisors)
        visit->arena->partners[count_rows(visit->divisors & nodes_below(node))] = values[node];
    EACH_LANE (i, round_up(count, PARTNERS_AT_ONCE) - count)
        visit->arena->partners[count + i] = values[1];
    lanes_sync();
}

/* Tries each candidate as the form's first input, from a random one on. */
HOT_FN bool put_form(struct narrow_visit *visit, const struct narrow_form *form, struct need need,
                     uint64_t candidates)
{
    const uint64_t *values = visit->nodes->values;
    const uint32_t function = form->function, inputs = form->inputs;
    /* What the next input must be, where the first is 0 and where it is 1. */
    const struct need low =
        inputs == 3 ? need_of_y(function, need, 0) : need_of_z(function, need, 0, 0);
    const struct need high = inputs == 3 ? need_of_y(function, need, UINT64_MAX)
                                         : need_of_z(function, need, 0, UINT64_MAX);
    const struct need of_first = {high.zeros & high.ones, low.zeros & low.ones};
    uint64_t firsts = inputs == 1 ? only(0) : candidates & nodes_meeting(visit, values, of_first);
    if (LANES > 1 && count_rows(firsts) > FEW_FIRSTS)
        firsts &= nodes_with_partner(visit, low, high);
    const uint64_t later = ~nodes_below(draw_below(&visit->stream, visit->num_nodes));
    NO_UNROLL
    while (firsts) {
        const uint32_t first = lowest_node(firsts & later ? firsts & later : firsts);
        const struct need of_next = {choose_rows(values[first], low.zeros, high.zeros),
                                     choose_rows(values[first], low.ones, high.ones)};
        uint64_t lasts = nodes_meeting(visit, values, of_next) & candidates & ~only(first);
        uint32_t y = first;
        firsts &= ~only(first);
        if (lasts && inputs == 3) {
            y = draw_node(visit, lasts);
            lasts =
                nodes_meeting(visit, values, need_of_z(function, need, values[first], values[y])) &
                candidates & ~only(first) & ~only(y);
        }
        if (lasts) {
            put_gate(visit, visit->num_nodes, form, first, y, draw_node(visit, lasts));
            return true;
        }
    }
    return false;
}

/* Any one gate within the budget that meets the need. */
HOT_FN bool put_one_gate(struct narrow_visit *visit, struct need need, uint64_t candidates,
                         uint32_t budget)
{
    const uint32_t count = visit->rules->num_distinct;
    NO_UNROLL
    for (uint32_t left = count, i = draw_below(&visit->stream, count); left;
         left--, i = i + 1 < count ? i + 1 : 0) {
        const struct narrow_form *form = visit->rules->forms + i;
        if (narrow_cost(form->cell) <= budget && put_form(visit, form, need, candidates))
            return true;
    }
    return false;
}

HOT_FN uint32_t draw_nearby(struct narrow_visit *visit, uint64_t set, uint64_t near)
{
    return draw_node(visit,
                     set & near && draw_odds(visit, visit->rules->near_odds) ? set & near : set);
}

/* Chooses all inputs of the form but z. */
HOT_FN bool open_form(struct narrow_visit *visit, const struct narrow_form *form, struct need need,
                      uint32_t *x, uint32_t *y)
{
    const uint64_t *values = visit->nodes->values, own = visit->nodes->operands[visit->moving];
    uint64_t near = own;
    NO_UNROLL
    for (uint64_t left = own; left; left &= left - 1)
        near |= visit->nodes->operands[lowest_node(left)];
    NO_UNROLL
    for (uint32_t left = form->inputs == 3 ? TOP_TRIES : form->inputs - 1; left; left--) {
        *x = form->inputs == 3 ? draw_nearby(visit, visit->divisors, near) : 0;
        const uint64_t seconds =
            nodes_meeting(visit, values, need_of_y(form->function, need, values[*x])) &
            visit->divisors & ~only(*x);
        if (seconds) {
            *y = draw_nearby(visit, seconds, near);
            return true;
        }
    }
    return form->inputs == 1;
}

/* The partners are listed. Returns how many gates it has put. */
LANE_FN uint32_t propose_gates(struct narrow_visit *visit, struct need need, uint32_t budget,
                               bool adds_two)
{
    const struct narrow_rules *rules = visit->rules;
    const uint64_t own = visit->nodes->operands[visit->moving];
    const struct narrow_form *top = rules->forms + draw_below(&visit->stream, rules->num_forms);
    uint64_t candidates = visit->divisors;
    uint32_t x = 0, y = 0;
    if (adds_two) {
        if (narrow_cost(top->cell) >= budget || !open_form(visit, top, need, &x, &y))
            return 0;
        need = need_of_z(top->function, need, visit->nodes->values[x], visit->nodes->values[y]);
        budget -= narrow_cost(top->cell);
    } else if (own && draw_odds(visit, rules->keep_odds)) {
        candidates &= ~only(draw_node(visit, own));
    }
    if (!need.zeros || !need.ones || !put_one_gate(visit, need, candidates, budget))
        return 0;
    if (adds_two)
        put_gate(visit, visit->num_nodes + 1, top, x, y, visit->num_nodes);
    return 1 + adds_two;
}
