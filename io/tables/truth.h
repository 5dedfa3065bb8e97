/* ABC's .truth: one line an output, from the last row down to row 0. */
#pragma once
#include "io/codec.h"

format_reader read_truth, read_hex_truth;
table_writer write_truth;
