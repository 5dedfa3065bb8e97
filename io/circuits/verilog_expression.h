/* Operator precedence parsing with two stacks, so that no nesting can overflow the call stack. */
#pragma once
#include "io/circuits/verilog_values.h"

bool verilog_read_expression(struct verilog *verilog, struct value *value);
/* The same, where only the `wanted` low bits will be used. */
bool verilog_read_low_bits(struct verilog *verilog, uint32_t wanted, struct value *value);
