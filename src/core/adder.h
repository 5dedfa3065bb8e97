/* Adding up bits with full adders, a column at a time. */
#pragma once
#include "core/circuit.h"

/* Literals of equal weight that wait to be added, oldest first. Each adder appends one more, so
 * at most MAX_INPUTS may be pushed, carries included. */
struct column {
    unsigned first, end;
    uint32_t bits[2 * MAX_INPUTS];
};

void column_push(struct column *column, uint32_t bit);

/* Returns the column's digit, and leaves the carries in it as the next column. */
uint32_t column_add(struct circuit *circuit, struct column *column);
