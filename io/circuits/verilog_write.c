#include "io/circuits/verilog_write.h"

#include "core/memory.h"
#include "io/circuits/verilog_cells.h"
#include "io/circuits/verilog_words.h"
#include "io/comment.h"
#include "io/library/contents.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_WIDTH = 80, LARGEST_INDEX = 9999, WIDEST_FORMULA = 3 };

/* One name of the module's header. */
struct declaration {
    char *name;
    unsigned first_port, width;
    int low_bit, high_bit; /* the indices of a vector's first and last port */
    bool is_vector, is_signed;
};

/* Keywords are renamed, not escaped, because ABC still takes some escaped ones for keywords. */
static void repair_name(GString *name)
{
    g_string_replace(name, "1'b", "1_b", 0); /* or ABC reads the name as a constant */
    g_string_replace(name, "//", "/_", 0);
    g_string_replace(name, "/*", "/_", 0);
    name_to_ascii(name);
    if (is_reserved_in_verilog(name->str))
        g_string_append_c(name, '_');
}

static const struct exact_rules exact_rules = {
    .format = "Verilog", .names = {" ", NULL}, .has_model = true};

bool check_verilog_frame(const struct circuit *circuit, const struct write_options *options,
                         struct error *err)
{
    return verilog_check_cells(options->frame, &exact_rules.names, err) &&
           exact_names_check(circuit, options, &exact_rules, err);
}

/* The k of the port's name "identifier[k]", or -1. */
static int bit_index(const struct listing *listing, unsigned port)
{
    const char *name = listing->ports[port];
    const guint64 largest = listing->frame ? INT32_MAX / 2 : LARGEST_INDEX;
    const char *bracket = name + verilog_identifier_length(name);
    if (bracket == name || bracket[0] != '[')
        return -1;
    const guint64 index = g_ascii_strtoull(bracket + 1, NULL, 10);
    g_autofree char *expected = g_strdup_printf("[%d]", (int)index);
    return index <= largest && g_str_equal(bracket, expected) ? (int)index : -1;
}

/* The ports from `first` on, before `end`, that count up or down through one vector. */
static struct declaration vector_at(const struct listing *listing, unsigned first, unsigned end)
{
    char **ports = listing->ports;
    const size_t length = verilog_identifier_length(ports[first]);
    const int low_bit = bit_index(listing, first);
    struct declaration vector = {
        g_strndup(ports[first], length), first, 1, low_bit, low_bit, true, false};
    /* Names are distinct, so steps of one cannot turn back. */
    for (unsigned port = first + 1; port < end; port++, vector.width++) {
        const int bit = bit_index(listing, port);
        if (bit < 0 || abs(bit - vector.high_bit) != 1 ||
            strncmp(ports[port], ports[first], length + 1) != 0)
            break;
        vector.high_bit = bit;
    }
    return vector;
}

/* The ports from `first` on, before `end`. Also gives the scalar ones their escaped names. */
static void declare_by_names(struct listing *listing, unsigned first, unsigned end,
                             struct name_set *taken, GArray *declarations)
{
    for (unsigned port = first, scalars_end = first; port < end;) {
        struct declaration next = {0};
        if (port >= scalars_end && bit_index(listing, port) >= 0)
            next = vector_at(listing, port, end);
        /* ABC cannot index a vector of one bit. */
        if (next.width < 2 || is_reserved_in_verilog(next.name) ||
            !name_set_add(taken, next.name)) {
            scalars_end = MAX(scalars_end, port + next.width);
            g_free(next.name);
            next = (struct declaration){verilog_escaped(listing->ports[port]), port, .width = 1};
            listing_rename_port(listing, port, next.name);
        }
        g_array_append_val(declarations, next);
        port += next.width;
    }
}

static void declare_as_read(struct listing *listing, struct name_set *taken, GArray *declarations)
{
    const GArray *header = listing->frame->header;
    unsigned next_port[2] = {0, listing->cells.ports->num_inputs};
    for (unsigned k = 0; k < header->len; k++) {
        const struct frame_signal *signal = &g_array_index(header, struct frame_signal, k);
        const struct declaration next = {verilog_escaped(signal->name),
                                         next_port[signal->is_output],
                                         signal_width(signal),
                                         signal->right,
                                         signal->left,
                                         signal->is_vector,
                                         signal->is_signed};
        name_set_add(taken, signal->name);
        for (int bit = 0; bit < (int)next.width; bit++) {
            const int index = next.low_bit + (next.low_bit < next.high_bit ? bit : -bit);
            g_autofree char *name =
                next.is_vector ? g_strdup_printf("%s[%d]", next.name, index) : g_strdup(next.name);
            listing_rename_port(listing, next_port[signal->is_output]++, name);
        }
        g_array_append_val(declarations, next);
    }
}

static GArray *declare_ports(struct listing *listing, struct name_set *taken)
{
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(struct declaration));
    if (listing->frame && listing->frame->header->len > 0) {
        declare_as_read(listing, taken, declarations);
        return declarations;
    }
    const unsigned first_output = listing->cells.ports->num_inputs;
    for (unsigned port = 0; port < first_output + listing->real_outputs; port++)
        if (port < listing->real_inputs || port >= first_output)
            name_set_add(taken, listing->ports[port]);
    declare_by_names(listing, 0, listing->real_inputs, taken, declarations);
    declare_by_names(listing, first_output, first_output + listing->real_outputs, taken,
                     declarations);
    return declarations;
}

/* Adds a name to a list that runs over several lines. */
static void write_listed(FILE *stream, const char *name, size_t *column)
{
    if (*column > 0)
        fputs(*column > LINE_WIDTH ? ",\n    " : ", ", stream);
    *column = (*column > LINE_WIDTH ? 0 : *column) + strlen(name) + 2;
    fputs(name, stream);
}

static char *module_name(const struct write_options *options)
{
    g_autofree char *exact = exact_model_name(options, &exact_rules);
    if (exact)
        return verilog_escaped(exact);
    g_autofree char *stem = identifier_from_path(options->name);
    const bool is_taken = is_reserved_in_verilog(stem) || library_type(options->technology, stem);
    return g_strconcat(g_ascii_isdigit(*stem) ? "_" : "", stem, is_taken ? "_" : "", NULL);
}

/* Of the flip-flops that drive the output themselves. */
static void write_initial_values(const struct listing *listing, const struct declaration *output)
{
    const struct cells *cells = &listing->cells;
    g_autofree char *initial = allocate(output->width, 1);
    for (unsigned bit = 0; bit < output->width; bit++) {
        const unsigned port = output->first_port + bit;
        const uint32_t wire = cells->outputs[port - cells->ports->num_inputs];
        if (wire >= FIRST_INPUT_WIRE + listing->real_inputs && wire < cells->first_cell &&
            g_str_equal(listing->wires[wire], listing->ports[port]))
            initial[bit] = frame_initial(listing->frame, wire - FIRST_INPUT_WIRE);
    }
    verilog_write_initial(listing->stream, initial, output->width);
}

static void write_header(struct listing *listing, const char *name, struct name_set *taken)
{
    FILE *stream = listing->stream;
    g_autoptr(GArray) declarations = declare_ports(listing, taken);
    fprintf(stream, "module %s(", name);
    size_t column = 0;
    for (unsigned k = 0; k < declarations->len; k++)
        write_listed(stream, g_array_index(declarations, struct declaration, k).name, &column);
    fputs(");\n", stream);
    for (unsigned k = 0; k < declarations->len; k++) {
        const struct declaration port = g_array_index(declarations, struct declaration, k);
        const bool is_input = port.first_port < listing->cells.ports->num_inputs;
        if (!is_input)
            write_initial_values(listing, &port);
        fprintf(stream, "  %s %s", is_input ? "input" : "output", port.is_signed ? "signed " : "");
        if (port.is_vector)
            fprintf(stream, "[%d:%d] ", port.high_bit, port.low_bit);
        fprintf(stream, "%s;\n", port.name);
        g_free(port.name);
    }
}

static void write_wires(const struct listing *listing)
{
    size_t column = 0;
    for (uint32_t wire = listing->cells.first_cell; wire < listing->cells.num_wires; wire++) {
        if (listing->is_port[wire])
            continue;
        fputs(column == 0 ? "  wire " : "", listing->stream);
        write_listed(listing->stream, listing->wires[wire], &column);
    }
    fputs(column > 0 ? ";\n" : "", listing->stream);
    for (unsigned output = listing->real_outputs; output < listing->cells.ports->num_outputs;
         output++)
        if (listing->copies[output])
            fprintf(listing->stream, "  wire %s;\n", listing->copies[output]);
}

/* "16'h8000 >> {d, c, b, a}", as Yosys writes one. */
static void write_lookup_table(const struct listing *listing, uint32_t wire)
{
    const struct listed_cell *cell = cell_of_wire(&listing->cells, wire);
    const int rows = 1 << cell->num_operands;
    fprintf(listing->stream, "%d'h%0*" PRIx64 " >> {", rows, rows / 4,
            function_of_wire(&listing->cells, wire) >> (64 - rows));
    for (uint32_t k = cell->num_operands; k-- > 0;)
        fprintf(listing->stream, "%s%s",
                listing->wires[cell_operands(&listing->cells, cell)[k].wire], k ? ", " : "}");
}

static void write_cell(const struct listing *listing, uint32_t wire)
{
    fprintf(listing->stream, "  assign %s = ", listing->wires[wire]);
    if (listing->cells.network &&
        cell_of_wire(&listing->cells, wire)->num_operands > WIDEST_FORMULA)
        write_lookup_table(listing, wire);
    else
        listing_write_expression(listing, wire, "~&|^");
    fputs(";\n", listing->stream);
}

static void write_copy(const struct listing *listing, const char *name, uint32_t wire)
{
    fprintf(listing->stream, "  assign %s = %s;\n", name, listing->wires[wire]);
}

static void write_module(struct listing *listing, const char *name)
{
    struct name_set taken = name_set_new();
    write_header(listing, name, &taken);
    if (listing->frame)
        verilog_declare_cell_nets(listing, &taken);
    write_wires(listing);
    if (listing->frame)
        verilog_write_instances(listing, &taken, &exact_rules.names);
    if (cells_are_instances(&listing->cells)) {
        verilog_write_library_cells(listing, &taken);
        listing_write_copies(listing, write_copy);
    } else {
        listing_write_cells(listing, write_cell, write_copy);
    }
    fputs("endmodule\n", listing->stream);
    name_set_free(&taken);
}

bool write_verilog(const struct circuit *circuit, const struct replacement *file,
                   const struct write_options *options, struct error *err)
{
    (void)err;
    /* Even inside an escaped name, preprocessors look at ` and ", and ABC at the others. */
    static const struct name_rules rules = {"(),;`\"\\", repair_name};
    const struct fanin_limits limits = {options->max_fanin, options->max_fanin, false};
    const struct frame *frame = options->frame;
    const struct cells cells = cells_as_mapped(circuit, limits, options->technology);
    struct listing listing =
        frame ? listing_in_frame(file->stream, circuit, cells, frame, &exact_rules)
              : listing_new(file->stream, cells, &rules);
    listing_rename_wire(&listing, 0, "1'b0");
    listing_rename_wire(&listing, 1, "1'b1");
    /* The third slash keeps a line such as "synthesis translate_off" from being a directive. */
    comment_write(file->stream, "///", options->provenance);
    g_autofree char *name = module_name(options);
    write_module(&listing, name);
    if (frame && frame->is_verilog)
        fputs(frame->definitions, file->stream);
    listing_free(&listing);
    return true;
}
