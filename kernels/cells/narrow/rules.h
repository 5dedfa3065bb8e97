/* Cells of up to three inputs, as visits to narrow circuits see them. */
#pragma once
#include "kernels/portable.h"

enum {
    NARROW_NODES = 64,
    MOST_NARROW_NODES = NARROW_NODES - 2, /* which leaves room for a proposal */
    NARROW_PINS = 3,
    MAX_NARROW_FORMS = 32
};

struct narrow_cell {
    uint32_t wiring; /* a byte for each pin's node, and then the function */
    uint32_t label;
};

PORTABLE uint32_t wired_node(uint32_t wiring, uint32_t pin)
{
    return wiring >> 8 * pin & 255;
}

PORTABLE uint32_t wired_function(uint32_t wiring)
{
    return wiring >> 24;
}

PORTABLE uint32_t narrow_label(uint32_t cost, uint32_t type, uint32_t pins)
{
    return cost << 7 | type << 2 | pins;
}

PORTABLE uint32_t narrow_cost(struct narrow_cell cell)
{
    return cell.label >> 7;
}

PORTABLE uint32_t narrow_type(struct narrow_cell cell)
{
    return cell.label >> 2 & 31;
}

PORTABLE uint32_t narrow_pins(struct narrow_cell cell)
{
    return cell.label & 3;
}

/* A gate as a function of x, y and z, of which it uses the last `inputs`. */
struct narrow_form {
    uint32_t function, inputs;
    struct narrow_cell cell; /* its nodes are the constant, x, y and z */
};

struct narrow_rules {
    uint32_t lut_cost; /* or 0, and then there are forms */
    uint32_t least_cost;
    uint32_t single_tries, double_tries; /* of a move that can afford one cell, and two */
    /* In 256ths. */
    uint32_t noise, open_odds, keep_odds, guide_odds, near_odds;
    /* The distinct forms come first. The others have their inputs in another order, or are repeated
     * to be drawn more often. */
    uint32_t num_distinct, num_forms;
    struct narrow_form forms[MAX_NARROW_FORMS];
};
