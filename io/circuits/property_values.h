/* The values of parameters and attributes, between Verilog and BLIF. Both have strings in quotes,
 * and BLIF gives a number as its bits. Each result is to be freed, or is NULL if there is none. */
#pragma once
#include "io/frame.h"

/* "8'h2x" gives "0010xxxx". */
char *bits_of_verilog_constant(const char *constant);
char *property_in_blif(const struct frame *frame, const struct property *property);
char *property_in_verilog(const struct frame *frame, const struct property *property);
