#include "io/format.h"

#include "core/memory.h"
#include "io/circuits/aiger_read.h"
#include "io/circuits/aiger_write.h"
#include "io/circuits/bench.h"
#include "io/circuits/bitslice.h"
#include "io/circuits/blif_read.h"
#include "io/circuits/blif_write.h"
#include "io/circuits/bristol.h"
#include "io/circuits/cgp.h"
#include "io/circuits/dot.h"
#include "io/circuits/equations.h"
#include "io/circuits/matrix.h"
#include "io/circuits/slp.h"
#include "io/circuits/verilog_read.h"
#include "io/circuits/verilog_tokens.h"
#include "io/circuits/verilog_write.h"
#include "io/tables/bit_rows.h"
#include "io/tables/csv.h"
#include "io/tables/csv_comments.h"
#include "io/tables/dataset_read.h"
#include "io/tables/dataset_write.h"
#include "io/tables/logisim.h"
#include "io/tables/pla.h"
#include "io/tables/plu.h"
#include "io/tables/sbox.h"
#include "io/tables/text_table.h"
#include "io/tables/truth.h"

#include <glib.h>
#include <string.h>

/* clang-format off */
static const struct format formats[] = {
    {"truth", ".truth", "ABC and IWLS truth table", .blank_comments = blank_hash_comments,
     .read = read_truth, .write_table = write_truth},
    {"truth-hex", "", "the same in hex with no 0x", .blank_comments = blank_hash_comments,
     .read = read_hex_truth},
    {"text", ".txt", "bit rows, or Logisim's text if it looks so",
     .blank_comments = blank_text_comments, .read = read_text_table, .write_table = write_bit_rows},
    {"bits", ".bits", "plain rows of bits", .blank_comments = blank_hash_comments,
     .read = read_bit_rows, .write_table = write_bit_rows},
    {"logisim", "", "Logisim's text table", .blank_comments = blank_hash_comments,
     .read = read_logisim},
    {"pla", ".pla .tt", "Espresso PLA", .blank_comments = blank_pla_comments, .read = read_pla,
     .write_table = write_pla},
    {"plu", ".plu", "packed table for Cartesian genetic programming",
     .blank_comments = blank_hash_comments, .read = read_plu},
    {"csv", ".csv", "spreadsheet, Logisim or Digital table", .blank_comments = blank_csv_comments,
     .read = read_csv, .write_table = write_csv},
    {"tsv", ".tsv", "the same with tabs", .blank_comments = blank_csv_comments, .read = read_csv,
     .write_table = write_tsv},
    {"logisim-csv", "", "CSV for Logisim to import", .blank_comments = blank_csv_comments,
     .read = read_csv, .write_table = write_logisim_csv},
    {"sbox", ".sbox", "S-box as a list of numbers", .blank_comments = blank_sbox_comments,
     .read = read_sbox},
    {"hdf5", ".h5 .hdf5", "HDF5 dataset", .binary = true, .read = read_dataset,
     .write_table = write_dataset},

    {"blif", ".blif", "Berkeley Logic Interchange Format", FORMAT_CIRCUIT,
     .blank_comments = blank_blif_comments, .read = read_blif, .write_circuit = write_blif,
     .check_frame = check_blif_frame, .cell_inputs = MAX_CELL_INPUTS},
    {"aig", ".aig", "binary AIGER", FORMAT_CIRCUIT, .binary = true, .read = read_aiger,
     .write_circuit = write_aiger_binary,
     .check_frame = check_aiger_frame},
    {"aag", ".aag", "ASCII AIGER", FORMAT_CIRCUIT, .binary = true, .read = read_aiger,
     .write_circuit = write_aiger_ascii,
     .check_frame = check_aiger_frame},
    {"bench", ".bench", "ISCAS BENCH", FORMAT_CIRCUIT, .blank_comments = blank_hash_comments,
     .read = read_bench, .write_circuit = write_bench,
     .check_frame = check_bench_frame},
    {"verilog", ".v .sv", "structural Verilog", FORMAT_CIRCUIT,
     .blank_comments = blank_verilog_comments, .read = read_verilog,
     .write_circuit = write_verilog,
     .check_frame = check_verilog_frame, .cell_inputs = MAX_CELL_INPUTS},
    {"cgp", ".cgp", "ariths-gen chromosome", FORMAT_CIRCUIT, .read = read_cgp,
     .write_circuit = write_cgp},
    {"slp", ".slp .circ.txt", "NIST straight-line program", FORMAT_CIRCUIT,
     .blank_comments = blank_slp_comments, .read = read_slp, .write_circuit = write_slp,
     .recognizes = looks_like_slp},
    {"bristol", ".bristol", "Bristol Fashion", FORMAT_CIRCUIT,
     .blank_comments = blank_hash_comments, .read = read_bristol, .write_circuit = write_bristol,
     .recognizes = looks_like_bristol},
    {"matrix", ".matrix .mat.txt", "0/1 matrix of a linear map", FORMAT_CIRCUIT,
     .blank_comments = blank_hash_comments, .read = read_matrix},
    {"c", ".c", "bitsliced C function", FORMAT_CIRCUIT, .write_circuit = write_c_source,
     .cell_inputs = TERNARY_INPUTS},
    {"c-header", ".h", "bitsliced C function, static inline", FORMAT_CIRCUIT,
     .write_circuit = write_c_header,
     .cell_inputs = TERNARY_INPUTS},
    {"cuda", ".cu .cuh", "bitsliced CUDA function", FORMAT_CIRCUIT, .write_circuit = write_cuda,
     .cell_inputs = TERNARY_INPUTS},
    {"eqn", ".eqn", "plain equations", FORMAT_CIRCUIT, .write_circuit = write_equations},
    {"dot", ".dot .gv", "Graphviz drawing", FORMAT_CIRCUIT, .write_circuit = write_dot,
     .cell_inputs = MAX_CELL_INPUTS},
};
/* clang-format on */

const struct format *format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}

static const struct format *format_with_extension(const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(extension, -1);
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++) {
        g_auto(GStrv) extensions = g_strsplit(format->extensions, " ", -1);
        if (g_strv_contains((const char *const *)extensions, lower))
            break;
    }
    return format;
}

const struct format *format_named(const char *name)
{
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++)
        if (g_ascii_strcasecmp(format->name, name) == 0)
            return format;
    g_autofree char *extension = g_strconcat(".", name, NULL);
    return format_with_extension(extension);
}

const struct format *format_of_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    const struct format *format = NULL;
    for (const char *dot = slash ? slash : path; !format && (dot = strchr(dot, '.')); dot++)
        format = format_with_extension(dot);
    return format;
}

const struct format *format_by_content(const struct format *of_path, const struct text *text)
{
    const struct format *format;
    for (size_t i = 0; of_path->read == read_text_table && (format = format_at(i)); i++)
        if (format->recognizes && format->recognizes(text))
            return format;
    return of_path;
}
