/* The formats of circuits; their readers and writers are in io/circuits. */
#pragma once
#include "io/format.h"

extern const struct format circuit_formats[];

format_reader read_aiger, read_blif;
circuit_writer write_aiger_ascii, write_aiger_binary, write_blif;
