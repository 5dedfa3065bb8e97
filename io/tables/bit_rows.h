/* Plain rows of bits: the inputs and then the outputs, with or without separators. */
#pragma once
#include "io/codec.h"

format_reader read_bit_rows;
table_writer write_bit_rows;
