#include "io/circuit_formats.h"

const struct format circuit_formats[] = {
    {"blif", ".blif", "Berkeley Logic Interchange Format", FORMAT_CIRCUIT, .read = read_blif,
     .write_circuit = write_blif},
    {"aig", ".aig", "binary AIGER", FORMAT_CIRCUIT, .binary = true, .read = read_aiger,
     .write_circuit = write_aiger_binary},
    {"aag", ".aag", "ASCII AIGER", FORMAT_CIRCUIT, .binary = true, .read = read_aiger,
     .write_circuit = write_aiger_ascii},
    {0}};
