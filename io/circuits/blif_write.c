#include "io/circuits/blif_write.h"

#include "io/circuits/blif_cells.h"
#include "io/circuits/cell_functions.h"
#include "io/comment.h"
#include "io/library/contents.h"

enum { WIDEST_COVER = 12 }; /* Yosys reads no wider one */

/* Yosys keeps a leading dollar for its own nets, such as $true. ABC takes "->" for an arrow. */
static void repair_name(GString *name)
{
    if (name->str[0] == '$' || g_str_equal(name->str, "->"))
        g_string_prepend_c(name, '_');
}

/* A backslash at the end of a line joins the next. Yosys's constants have fixed names. */
static void repair_exact_name(GString *name)
{
    static const char *const reserved[] = {"$false", "$true", "$undef", NULL};
    if (name->str[name->len - 1] == '\\')
        name->str[name->len - 1] = '_';
    if (g_strv_contains(reserved, name->str))
        g_string_prepend_c(name, '_');
}

static const struct exact_rules exact_rules = {"BLIF",
                                               {" #", repair_exact_name},
                                               .has_model = true,
                                               .ports_may_repeat = true,
                                               .has_blackboxes = true};

bool check_blif_frame(const struct circuit *circuit, const struct write_options *options,
                      struct error *err)
{
    return blif_check_cells(options->frame, &exact_rules.names, err) &&
           exact_names_check(circuit, options, &exact_rules, err);
}

static char *model_name(const struct write_options *options)
{
    char *exact = exact_model_name(options, &exact_rules);
    return exact ? exact : identifier_from_path(options->name_is_given ? options->name : NULL);
}

static void write_parity_rows(FILE *stream, const struct listed_cell *cell)
{
    for (unsigned row = 0; row < 1u << cell->num_operands; row++) {
        if (__builtin_parity(row) == cell->inverted)
            continue;
        for (uint32_t k = cell->num_operands; k-- > 0;)
            fputc(row >> k & 1 ? '1' : '0', stream);
        fputs(" 1\n", stream);
    }
}

static void write_and_or_rows(FILE *stream, const struct listed_cell *cell,
                              const struct operand *operands)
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
    const struct listed_cell *cell = cell_of_wire(&listing->cells, wire);
    const struct operand *operands = cell_operands(&listing->cells, cell);
    fputs(".names", listing->stream);
    for (uint32_t k = 0; k < cell->num_operands; k++)
        fprintf(listing->stream, " %s", listing->wires[operands[k].wire]);
    fprintf(listing->stream, " %s\n", listing->wires[wire]);
    if (listing->cells.network)
        write_cover(listing->stream, function_of_wire(&listing->cells, wire), cell->num_operands);
    else if (cell->type == GATE_XOR)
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

static void write_instance(const struct listing *listing, uint32_t wire)
{
    const struct cells *cells = &listing->cells;
    const struct cell_type *type = type_of_wire(cells, wire);
    const struct operand *operands = cell_operands(cells, cell_of_wire(cells, wire));
    fprintf(listing->stream, ".gate %s", type->name);
    for (unsigned k = 0; k < type->num_inputs; k++)
        fprintf(listing->stream, " %s=%s", type->input_pins[k], listing->wires[operands[k].wire]);
    fprintf(listing->stream, " %s=%s\n", type->output_pin, listing->wires[wire]);
}

/* ABC crashes on a .names among .gate lines, and passes over .conn and .barbuf. */
static void write_library_copy(const struct listing *listing, const char *name, uint32_t wire)
{
    if (wire >= FIRST_INPUT_WIRE) {
        fprintf(listing->stream, ".short %s %s # a wire; ABC counts a buffer for it\n",
                listing->wires[wire], name);
        return;
    }
    const struct spare_cell *constant = library_constant(listing->cells.technology, wire);
    if (constant)
        fprintf(listing->stream, ".gate %s %s=%s\n", constant->name, constant->outputs[0], name);
    else
        write_copy(listing, name, wire);
}

static void write_logic(const struct listing *listing)
{
    const bool as_instances = cells_are_instances(&listing->cells);
    copy_writer *copy = as_instances ? write_library_copy : write_copy;
    listing_write_constants(listing, copy);
    listing_write_cells(listing, as_instances ? write_instance : write_cell, copy);
}

bool write_blif(const struct circuit *circuit, const struct replacement *file,
                const struct write_options *options, struct error *err)
{
    (void)err;
    static const struct name_rules rules = {" #\\", repair_name};
    const unsigned fanin = MIN(options->max_fanin, WIDEST_COVER);
    const struct fanin_limits limits = {fanin, fanin, false};
    const struct frame *frame = options->frame;
    const struct cells cells = cells_as_mapped(circuit, limits, options->technology);
    struct listing listing =
        frame ? listing_in_frame(file->stream, circuit, cells, frame, &exact_rules)
              : listing_new(file->stream, cells, &rules);
    g_autofree char *model = model_name(options);
    comment_write(file->stream, "#", options->provenance);
    fprintf(file->stream, ".model %s\n.inputs", model);
    listing_write_ports(&listing, false, " \\\n");
    fputs("\n.outputs", file->stream);
    listing_write_ports(&listing, true, " \\\n");
    fputc('\n', file->stream);
    blif_write_cells(&listing, &exact_rules.names);
    write_logic(&listing);
    fputs(".end\n", file->stream);
    if (frame && !frame->is_verilog)
        fputs(frame->definitions, file->stream);
    listing_free(&listing);
    return true;
}
