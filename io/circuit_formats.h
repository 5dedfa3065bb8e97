/* The formats of circuits; their readers and writers are in io/circuits. */
#pragma once
#include "io/format.h"

extern const struct format circuit_formats[];

format_reader read_aiger, read_bench, read_blif, read_cgp, read_verilog;
circuit_writer write_aiger_ascii, write_aiger_binary, write_bench, write_blif, write_c_header,
    write_c_source, write_cgp, write_cuda, write_dot, write_equations, write_verilog;
