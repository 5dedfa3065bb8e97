#include "io/circuit_formats.h"

const struct format circuit_formats[] = {
    {"blif", ".blif", "Berkeley Logic Interchange Format", FORMAT_CIRCUIT, .read = read_blif,
     .write_circuit = write_blif},
    {"aig", ".aig", "binary AIGER", FORMAT_CIRCUIT, .binary = true, .read = read_aiger,
     .write_circuit = write_aiger_binary},
    {"aag", ".aag", "ASCII AIGER", FORMAT_CIRCUIT, .binary = true, .read = read_aiger,
     .write_circuit = write_aiger_ascii},
    {"bench", ".bench", "ISCAS BENCH", FORMAT_CIRCUIT, .read = read_bench,
     .write_circuit = write_bench},
    {"verilog", ".v", "structural Verilog", FORMAT_CIRCUIT, .read = read_verilog,
     .write_circuit = write_verilog},
    {"cgp", ".cgp", "ariths-gen chromosome", FORMAT_CIRCUIT, .read = read_cgp,
     .write_circuit = write_cgp},
    {"c", ".c", "bitsliced C function", FORMAT_CIRCUIT, .write_circuit = write_c_source},
    {"c-header", ".h", "bitsliced C function, static inline", FORMAT_CIRCUIT,
     .write_circuit = write_c_header},
    {"cuda", ".cu .cuh", "bitsliced CUDA function", FORMAT_CIRCUIT, .write_circuit = write_cuda},
    {"eqn", ".eqn", "plain equations", FORMAT_CIRCUIT, .write_circuit = write_equations},
    {"dot", ".dot .gv", "Graphviz drawing", FORMAT_CIRCUIT, .write_circuit = write_dot},
    {0}};
