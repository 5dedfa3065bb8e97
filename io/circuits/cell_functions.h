/* A function of up to six inputs, as in struct cell_type, in text. */
#pragma once
#include <stdint.h>
#include <stdio.h>

/* In the operators that C and Verilog share: "~c & (a | b)". There is at least one name. */
void write_formula(FILE *stream, uint64_t function, const char *const *names);
/* The rows under a BLIF .names line, with none to spare. */
void write_cover(FILE *stream, uint64_t function, unsigned num_inputs);
