#include "io/table_formats.h"

const struct format table_formats[] = {
    {"truth", ".truth", "ABC and IWLS truth table", FORMAT_TABLE, false, read_truth, write_truth,
     NULL},
    {"truth-hex", "", "the same in hex with no 0x", FORMAT_TABLE, false, read_hex_truth, NULL,
     NULL},
    {"bits", ".bits .txt", "plain rows of bits", FORMAT_TABLE, false, read_bit_rows, write_bit_rows,
     NULL},
    {0},
};
