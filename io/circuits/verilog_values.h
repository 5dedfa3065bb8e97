/* The values of Verilog expressions, and the operators on them. */
#pragma once
#include "io/circuits/verilog.h"

/* `width` literals in verilog.bits, low bit first. An operand is widened before its operators
 * apply, so `fill` is what they make of the zeros above it. */
struct value {
    uint32_t first, width, fill;
    bool is_signed; /* so widening it would need the rules for signs, and is refused */
};

/* Valid until the next value is made. */
static inline uint32_t *value_bits(const struct verilog *verilog, struct value value)
{
    return &g_array_index(verilog->bits, uint32_t, value.first);
}

bool verilog_spend_bits(struct verilog *verilog, uint64_t count);
bool value_new(struct verilog *verilog, uint64_t width, struct value *value); /* all 0 */
bool value_resize(struct verilog *verilog, struct value *value, uint32_t width);
/* Whether it is a constant that fits in 31 bits. */
bool value_as_number(const struct verilog *verilog, struct value value, uint32_t *number);

enum operation_kind {
    INVERT,     /* ~a */
    REDUCE,     /* &a; !a is ~|a */
    BITWISE,    /* a & b */
    LOGICAL,    /* a && b */
    COMPARE,    /* a != b */
    LOOKUP,     /* 4'h8 >> a, which is how Yosys writes a look-up table */
    CONDITIONAL /* a ? b : c */
};

struct operation {
    enum operation_kind kind;
    enum gate_type type;
    bool inverted;
};

/* Both leave the result in the first operand. It may lack the bits above the wanted ones. */
bool value_apply(struct verilog *verilog, struct operation operation, struct value *operands,
                 uint32_t wanted_bits);
bool value_concatenate(struct verilog *verilog, struct value *parts, size_t count, uint32_t times);
