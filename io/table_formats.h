/* The formats of tables, one file each. docs/formats.md describes them. */
#pragma once
#include "io/format.h"

extern const struct format table_formats[];

format_reader read_truth, read_hex_truth, read_bit_rows;
table_writer write_truth, write_bit_rows;
