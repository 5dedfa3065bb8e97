#include "io/circuits/equations.h"

#include "io/circuits/listing.h"
#include "io/comment.h"

/* A leading 0 or 1 would be read as a constant, and the other two as a list of ports. */
static void repair_name(GString *name)
{
    name_to_ascii(name);
    if (name->str[0] == '0' || name->str[0] == '1' || g_str_has_prefix(name->str, "INORDER") ||
        g_str_has_prefix(name->str, "OUTORDER"))
        g_string_prepend_c(name, '_');
}

static void write_cell(const struct listing *listing, uint32_t wire)
{
    const struct listed_cell *cell = cell_of_wire(&listing->cells, wire);
    const struct operand *operands = cell_operands(&listing->cells, cell);
    fprintf(listing->stream, "%s = ", listing->wires[wire]);
    if (cell->type == GATE_XOR) {
        const char *a = listing->wires[operands[0].wire], *b = listing->wires[operands[1].wire];
        fprintf(listing->stream, "%s * %s%s + !%s * %s%s", a, cell->inverted ? "" : "!", b, a,
                cell->inverted ? "!" : "", b);
    } else {
        listing_write_expression(listing, wire, "!*+");
    }
    fputs(";\n", listing->stream);
}

static void write_copy(const struct listing *listing, const char *name, uint32_t wire)
{
    if (wire < FIRST_INPUT_WIRE)
        fprintf(listing->stream, "%s = %u;\n", name, wire);
    else
        fprintf(listing->stream, "%s = %s;\n", name, listing->wires[wire]);
}

bool write_equations(const struct circuit *circuit, const struct replacement *file,
                     const struct write_options *options, struct error *err)
{
    (void)err;
    static const struct name_rules rules = {" #;=!*+^()", repair_name};
    const struct fanin_limits limits = {.and_or = options->max_fanin};
    struct listing listing = listing_new(file->stream, cells_from_circuit(circuit, limits), &rules);
    fputs("INORDER =", file->stream);
    listing_write_ports(&listing, false, "\n");
    fputs(";\nOUTORDER =", file->stream);
    listing_write_ports(&listing, true, "\n");
    fputs(";\n", file->stream);
    listing_write_constants(&listing, write_copy);
    listing_write_cells(&listing, write_cell, write_copy);
    /* ABC stops reading at a comment of more than one line. */
    comment_write(file->stream, "#", options->provenance);
    listing_free(&listing);
    return true;
}
