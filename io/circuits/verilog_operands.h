/* The names and constants in Verilog expressions. */
#pragma once
#include "io/circuits/verilog_values.h"

/* A declared name. Its nets are in a row, from the right-hand index of its range. */
struct signal {
    const char *name;
    uint32_t first_net, width;
    int32_t left, right;
    bool is_vector, is_signed;
};

/* Declares the name that is the current token, with the range of `shape`, and moves past it.
 * Declaring it again with the same range changes nothing. NULL on failure. */
const struct signal *verilog_declare(struct verilog *verilog, struct signal shape);
bool value_of_signal(struct verilog *verilog, const struct signal *signal, struct value *value);
/* A constant, or a name with perhaps a bit or part select. */
bool verilog_read_operand(struct verilog *verilog, struct value *value);
