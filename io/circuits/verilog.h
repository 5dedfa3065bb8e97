/* The parts of the Verilog reader: statements (verilog_read.c) are made of expressions
 * (verilog_expression.c), which apply operators (verilog_values.c) to names and constants
 * (verilog_operands.c). */
#pragma once
#include "io/circuits/hierarchy.h"
#include "io/circuits/verilog_tokens.h"

/* A declared name. Its nets are in a row, from the right-hand index of its range. */
struct signal {
    const char *name;
    uint32_t first_net, width;
    int32_t left, right;
    bool is_vector, is_signed;
};

/* `width` literals in verilog.bits, low bit first. An operand is widened before its operators
 * apply, so `fill` is what they make of the zeros above it. */
struct value {
    uint32_t first, width, fill;
    bool is_signed; /* so widening it would need the rules for signs, and is refused */
};

struct verilog {
    struct tokens tokens;
    struct hierarchy hierarchy;
    struct module *module;
    GHashTable *signals;     /* of the module */
    GHashTable *pin_numbers; /* from 1 */
    GArray *bits;            /* of the statement's values */
    size_t bits_allowed;     /* so that a short file cannot ask for much memory */
    struct error *err;
};

static inline struct netlist *verilog_netlist(const struct verilog *verilog)
{
    return &verilog->module->netlist;
}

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

/* Both leave the result in the first operand. */
bool value_apply(struct verilog *verilog, struct operation operation, struct value *operands);
bool value_concatenate(struct verilog *verilog, struct value *parts, size_t count, uint32_t times);

/* Declares the name that is the current token, with the range of `shape`, and moves past it.
 * Declaring it again with the same range changes nothing. NULL on failure. */
const struct signal *verilog_declare(struct verilog *verilog, struct signal shape);
bool value_of_signal(struct verilog *verilog, const struct signal *signal, struct value *value);
/* A constant, or a name with perhaps a bit or part select. */
bool verilog_read_operand(struct verilog *verilog, struct value *value);
bool verilog_read_expression(struct verilog *verilog, struct value *value);
