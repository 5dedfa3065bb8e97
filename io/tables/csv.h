/* CSV and TSV, as spreadsheets, Logisim and Digital save them. */
#pragma once
#include "io/codec.h"

format_reader read_csv;
table_writer write_csv, write_tsv, write_logisim_csv;
