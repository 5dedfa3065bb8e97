/* Every gate is an AND or an XOR of two literals, perhaps inverted. */
#pragma once
#include "core/circuit.h"

struct gate_form {
    uint32_t a, b;
    bool is_xor, inverted;
};

static inline struct gate_form gate_form(struct gate gate)
{
    const enum gate_type type = gate.type;
    const bool invert_a = type == GATE_OR || type == GATE_NOR || type == GATE_ORN;
    const bool invert_b = type == GATE_OR || type == GATE_NOR || type == GATE_ANDN;
    return (struct gate_form){.a = gate.a ^ invert_a,
                              .b = type == GATE_NOT ? gate.a : gate.b ^ invert_b,
                              .is_xor = type == GATE_XOR || type == GATE_XNOR,
                              .inverted = type == GATE_OR || type == GATE_NAND ||
                                          type == GATE_XNOR || type == GATE_ORN ||
                                          type == GATE_NOT};
}

/* Where a literal is in a rebuilt circuit, given the new literal of each old node. */
static inline uint32_t moved_literal(const uint32_t *moved, uint32_t literal)
{
    return moved[literal / 2] ^ (literal & 1);
}
