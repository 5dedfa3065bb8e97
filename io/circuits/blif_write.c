#include "io/circuits/blif_write.h"

#include "io/circuits/listing.h"
#include "io/comment.h"

enum { WIDEST_COVER = 12 }; /* Yosys reads no wider one */

/* Yosys keeps a leading dollar for its own nets, such as $true. ABC takes "->" for an arrow. */
static void repair_name(GString *name)
{
    if (name->str[0] == '$' || g_str_equal(name->str, "->"))
        g_string_prepend_c(name, '_');
}

static void write_parity_rows(FILE *stream, const struct cell *cell)
{
    for (unsigned row = 0; row < 1u << cell->num_operands; row++) {
        if (__builtin_parity(row) == cell->inverted)
            continue;
        for (uint32_t k = cell->num_operands; k-- > 0;)
            fputc(row >> k & 1 ? '1' : '0', stream);
        fputs(" 1\n", stream);
    }
}

static void write_and_or_rows(FILE *stream, const struct cell *cell, const struct operand *operands)
{
    const bool is_product = (cell->type == GATE_AND) != cell->inverted;
    for (uint32_t row = 0; row < (is_product ? 1 : cell->num_operands); row++) {
        for (uint32_t k = 0; k < cell->num_operands; k++) {
            const char value = operands[k].inverted == cell->inverted ? '1' : '0';
            fputc(is_product || k == row ? value : '-', stream);
        }
        fputs(" 1\n", stream);
    }
}

static void write_cell(const struct listing *listing, uint32_t wire)
{
    const struct cell *cell = cell_of_wire(&listing->cells, wire);
    const struct operand *operands = cell_operands(&listing->cells, cell);
    fputs(".names", listing->stream);
    for (uint32_t k = 0; k < cell->num_operands; k++)
        fprintf(listing->stream, " %s", listing->wires[operands[k].wire]);
    fprintf(listing->stream, " %s\n", listing->wires[wire]);
    if (cell->type == GATE_XOR)
        write_parity_rows(listing->stream, cell);
    else
        write_and_or_rows(listing->stream, cell, operands);
}

static void write_copy(const struct listing *listing, const char *name, uint32_t wire)
{
    if (wire < FIRST_INPUT_WIRE)
        fprintf(listing->stream, ".names %s\n%s", name, wire ? "1\n" : "");
    else
        fprintf(listing->stream, ".names %s %s\n1 1\n", listing->wires[wire], name);
}

bool write_blif(const struct circuit *circuit, const struct replacement *file,
                const struct write_options *options, struct error *err)
{
    (void)err;
    static const struct name_rules rules = {" #\\", repair_name};
    const unsigned fanin = MIN(options->max_fanin, WIDEST_COVER);
    struct listing listing =
        listing_new(file->stream, circuit, (struct fanin_limits){fanin, fanin, false}, &rules);
    comment_write(file->stream, "#", options->provenance);
    fputs(".model circuit\n.inputs", file->stream);
    listing_write_ports(&listing, false, " \\\n");
    fputs("\n.outputs", file->stream);
    listing_write_ports(&listing, true, " \\\n");
    fputc('\n', file->stream);
    listing_write_constants(&listing, write_copy);
    listing_write_cells(&listing, write_cell, write_copy);
    fputs(".end\n", file->stream);
    listing_free(&listing);
    return true;
}
