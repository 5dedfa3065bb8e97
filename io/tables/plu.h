/* The .plu of Cartesian genetic programming: a decimal word for each column on every line, with
 * bit j of all the line's words making one row. */
#pragma once
#include "io/codec.h"

format_reader read_plu;
