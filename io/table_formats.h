/* The formats of tables, one file each. docs/formats.md describes them. */
#pragma once
#include "io/format.h"

extern const struct format table_formats[];

format_reader read_truth, read_hex_truth, read_text_table, read_bit_rows, read_logisim, read_pla,
    read_plu, read_csv, read_sbox, read_dataset;
table_writer write_truth, write_bit_rows, write_pla, write_csv, write_tsv, write_logisim_csv,
    write_dataset;
