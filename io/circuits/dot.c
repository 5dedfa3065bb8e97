#include "io/circuits/dot.h"

#include "io/circuits/cells.h"
#include "io/comment.h"
#include "io/port_names.h"

#include <inttypes.h>

/* Graphviz expands both backslash escapes and HTML entities in a label. */
static void write_label(FILE *stream, const char *name, const char *attributes)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(GString) label = g_string_new(valid);
    g_string_replace(label, "\\", "\\\\", 0);
    g_string_replace(label, "\"", "\\\"", 0);
    g_string_replace(label, "&", "&amp;", 0);
    fprintf(stream, " [label=\"%s\"%s];\n", label->str, attributes);
}

/* Nodes `first` and on, in one column. The unseen edges keep them in order. */
static void write_ports(FILE *stream, const char *rank, char letter, unsigned first, unsigned count,
                        char **names)
{
    fprintf(stream,
            "  {\n    rank=%s; node [shape=ellipse, style=solid, width=0.5]; edge [style=invis];\n",
            rank);
    for (unsigned k = 0; k < count; k++) {
        fprintf(stream, "    %c%u", letter, first + k);
        write_label(stream, names[k], "");
    }
    for (unsigned k = first + 1; k < first + count; k++)
        fprintf(stream, "    %c%u -> %c%u;\n", letter, k - 1, letter, k);
    fputs("  }\n", stream);
}

static void write_cell(FILE *stream, const struct cells *cells, uint32_t wire)
{
    static const char *const colours[] = {
        [GATE_AND] = "#dbe9f6", [GATE_OR] = "#dff0d8", [GATE_XOR] = "#fde8cd"};
    const struct listed_cell *cell = cell_of_wire(cells, wire);
    const struct operand *operands = cell_operands(cells, cell);
    fprintf(stream, "  n%u [label=\"%s\", fillcolor=\"%s\"];\n", wire, cell_name(cell),
            cell->num_operands == 1 ? "white" : colours[cell->type]);
    for (uint32_t k = 0; k < cell->num_operands; k++)
        fprintf(stream, "  n%u -> n%u%s;\n", operands[k].wire, wire,
                operands[k].inverted ? " [arrowhead=odot]" : "");
}

/* The edges name the pins, since the order of a mapped cell's inputs matters. */
static void write_mapped_cell(FILE *stream, const struct cells *cells, uint32_t wire)
{
    const struct listed_cell *cell = cell_of_wire(cells, wire);
    const struct cell_type *type = type_of_wire(cells, wire);
    const int rows = 1 << cell->num_operands;
    g_autofree char *table = g_strdup_printf("LUT 0x%0*" PRIx64, (rows + 3) / 4,
                                             function_of_wire(cells, wire) >> (64 - rows));
    fprintf(stream, "  n%u", wire);
    write_label(stream, type ? type->name : table, ", fillcolor=\"#dbe9f6\"");
    for (uint32_t k = 0; k < cell->num_operands; k++) {
        const char number[] = {(char)('0' + k), '\0'};
        fprintf(stream, "  n%u -> n%u", cell_operands(cells, cell)[k].wire, wire);
        write_label(stream, type && type->input_pins[k] ? type->input_pins[k] : number,
                    ", fontname=Helvetica, fontsize=9");
    }
}

bool write_dot(const struct circuit *circuit, const struct replacement *file,
               const struct write_options *options, struct error *err)
{
    (void)err;
    static const struct name_rules rules = {"", NULL};
    const struct ports *ports = &circuit->ports;
    g_auto(GStrv) names = port_names_new(ports, &rules);
    struct cells cells = cells_as_mapped(
        circuit, (struct fanin_limits){options->max_fanin, options->max_fanin, false},
        options->technology);
    FILE *stream = file->stream;
    comment_write(stream, "//", options->provenance);
    fputs("digraph circuit {\n  rankdir=LR;\n  edge [arrowsize=0.7];\n"
          "  node [fontname=Helvetica, shape=box, style=\"rounded,filled\", height=0.35];\n",
          stream);
    write_ports(stream, "source", 'n', FIRST_INPUT_WIRE, ports->num_inputs, names);
    write_ports(stream, "sink", 'y', 0, ports->num_outputs, names + ports->num_inputs);
    for (uint32_t constant = 0; constant < FIRST_INPUT_WIRE; constant++)
        if (wire_is_used(&cells, constant))
            fprintf(stream, "  n%u [label=\"%u\", shape=circle, style=solid];\n", constant,
                    constant);
    for (uint32_t wire = cells.first_cell; wire < cells.num_wires; wire++)
        (cells.network ? write_mapped_cell : write_cell)(stream, &cells, wire);
    for (unsigned output = 0; output < ports->num_outputs; output++)
        fprintf(stream, "  n%u -> y%u;\n", cells.outputs[output], output);
    fputs("}\n", stream);
    cells_free(&cells);
    return true;
}
