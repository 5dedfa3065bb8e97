/* One gate's turn in a sweep. */
#pragma once
#include "netlist/patterns/divisors.h"
#include "netlist/patterns/miter.h"

/* Replaces the gate if it finds something that is cheap enough and proved, and then passes the
 * demands on it down to the operands. */
void move_gate(struct pattern_sweep *sweep, struct divisors *divisors, struct miter *miter,
               uint32_t node, uint32_t temperature);
