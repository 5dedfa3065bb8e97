#include "io/table_formats.h"

/* clang-format off */
const struct format table_formats[] = {
    {"truth", ".truth", "ABC and IWLS truth table", .read = read_truth, .write_table = write_truth},
    {"truth-hex", "", "the same in hex with no 0x", .read = read_hex_truth},
    {"text", ".txt", "bit rows, or Logisim's text if it looks so", .read = read_text_table,
     .write_table = write_bit_rows},
    {"bits", ".bits", "plain rows of bits", .read = read_bit_rows, .write_table = write_bit_rows},
    {"logisim", "", "Logisim's text table", .read = read_logisim},
    {"pla", ".pla .tt", "Espresso PLA", .read = read_pla, .write_table = write_pla},
    {"plu", ".plu", "packed table for Cartesian genetic programming", .read = read_plu},
    {"csv", ".csv", "spreadsheet, Logisim or Digital table", .read = read_csv,
     .write_table = write_csv},
    {"tsv", ".tsv", "the same with tabs", .read = read_csv, .write_table = write_tsv},
    {"logisim-csv", "", "CSV for Logisim to import", .read = read_csv,
     .write_table = write_logisim_csv},
    {"sbox", ".sbox", "S-box as a list of numbers", .read = read_sbox},
    {"hdf5", ".h5 .hdf5", "HDF5 dataset", .binary = true, .read = read_dataset,
     .write_table = write_dataset},
    {0},
};
/* clang-format on */
