#include "io/circuits/listing.h"

#include "core/memory.h"
#include "io/circuits/cell_functions.h"
#include "io/library/contents.h"

#include <string.h>

enum { LINE_WIDTH = 80 };

/* Notes the prefix of a name like "n5" or "net2_5". */
static void block_prefix(GHashTable *blocked, const char *name)
{
    size_t length = *name == 'n';
    if (g_str_has_prefix(name, "net")) {
        length = strlen("net") + strspn(name + strlen("net"), G_CSET_DIGITS);
        length = name[length] == '_' ? length + 1 : 0;
    }
    if (length > 0 && g_ascii_isdigit(name[length]))
        g_hash_table_add(blocked, g_strndup(name, length));
}

/* "n", unless a port or an instance is named like the wires that this would give. */
static char *free_prefix(const struct listing *listing)
{
    g_autoptr(GHashTable) blocked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **port = listing->ports; *port; port++)
        block_prefix(blocked, *port);
    for (uint32_t c = 0; c < frame_cells(listing->frame); c++)
        block_prefix(blocked, frame_cell_at(listing->frame, c)->name);
    char *prefix = g_strdup("n");
    for (unsigned attempt = 1; g_hash_table_contains(blocked, prefix); attempt++) {
        g_free(prefix);
        prefix = g_strdup_printf("net%u_", attempt);
    }
    return prefix;
}

static uint32_t wire_of_port(const struct cells *cells, unsigned port)
{
    const unsigned num_inputs = cells->ports->num_inputs;
    return port < num_inputs ? FIRST_INPUT_WIRE + port : cells->outputs[port - num_inputs];
}

static void name_wires(struct listing *listing, const char *prefix)
{
    const struct cells *cells = &listing->cells;
    listing->wires = g_new0(char *, cells->num_wires + 1);
    listing->is_port = allocate(cells->num_wires, sizeof *listing->is_port);
    for (unsigned port = 0; listing->ports[port]; port++) {
        const uint32_t wire = wire_of_port(cells, port);
        if (wire >= FIRST_INPUT_WIRE && !listing->is_port[wire]) {
            listing->wires[wire] = g_strdup(listing->ports[port]);
            listing->is_port[wire] = true;
        }
    }
    for (uint32_t wire = 0; wire < cells->num_wires; wire++)
        if (!listing->is_port[wire])
            listing->wires[wire] = g_strdup_printf("%s%u", prefix, wire);
}

struct listing listing_new(FILE *stream, struct cells cells, const struct name_rules *rules)
{
    struct listing listing = {.stream = stream,
                              .cells = cells,
                              .real_inputs = cells.ports->num_inputs,
                              .real_outputs = cells.ports->num_outputs,
                              .ports = port_names_new(cells.ports, rules)};
    g_autofree char *prefix = free_prefix(&listing);
    name_wires(&listing, prefix);
    return listing;
}

static void find_shared_names(struct listing *listing)
{
    const struct cells *cells = &listing->cells;
    listing->is_real_output = allocate(cells->ports->num_inputs, sizeof *listing->is_real_output);
    for (unsigned output = 0; output < listing->real_outputs; output++) {
        const uint32_t wire = cells->outputs[output];
        if (wire >= FIRST_INPUT_WIRE + listing->real_inputs && wire < cells->first_cell &&
            g_str_equal(listing->wires[wire], listing->ports[cells->ports->num_inputs + output]))
            listing->is_real_output[wire - FIRST_INPUT_WIRE] = true;
    }
}

/* The terminals of the cells whose directions the file will not tell. */
static GArray *undirected_terminals(const struct listing *listing, const struct exact_rules *rules)
{
    const struct frame *frame = listing->frame;
    GArray *terminals = g_array_new(FALSE, FALSE, sizeof(struct terminal));
    for (uint32_t c = 0; c < frame->cells->len; c++) {
        const struct frame_cell *cell = frame_cell_at(frame, c);
        if (cell->origin == CELL_FLIP_FLOP ||
            library_spare(listing->cells.technology, cell->type) ||
            (cell->origin == CELL_BLACKBOX && rules->has_blackboxes && !frame->is_verilog))
            continue;
        for (uint32_t p = 0; p < cell->num_pins; p++) {
            const struct frame_pin *pin = frame_pin_at(frame, cell, p);
            g_array_append_vals(terminals, frame_terminal_at(frame, pin, 0), pin->width);
        }
    }
    return terminals;
}

/* A net straight from one undefined cell to another would not show which of them drives it. A copy
 * in between does, so the file reads back with the same ports. */
static void name_copies(struct listing *listing, const struct exact_rules *rules,
                        const char *prefix)
{
    const struct cells *cells = &listing->cells;
    g_autoptr(GArray) terminals = undirected_terminals(listing, rules);
    g_autofree bool *is_undirected = allocate(cells->num_wires, sizeof *is_undirected);
    for (unsigned t = 0; t < terminals->len; t++) {
        const uint32_t input = g_array_index(terminals, struct terminal, t).input;
        if (input != NO_PORT)
            is_undirected[FIRST_INPUT_WIRE + input] = true;
    }
    for (unsigned t = 0; t < terminals->len; t++) {
        const struct terminal terminal = g_array_index(terminals, struct terminal, t);
        if (terminal.input == NO_PORT && is_undirected[cells->outputs[terminal.output]] &&
            !listing->copies[terminal.output])
            listing->copies[terminal.output] =
                g_strdup_printf("%s%u", prefix, cells->num_wires + terminal.output);
    }
}

struct listing listing_in_frame(FILE *stream, const struct circuit *circuit, struct cells cells,
                                const struct frame *frame, const struct exact_rules *rules)
{
    struct listing listing = {.stream = stream,
                              .cells = cells,
                              .frame = frame,
                              .real_inputs = frame->real_inputs,
                              .real_outputs = frame->real_outputs,
                              .ports = exact_names_new(frame, circuit, rules),
                              .copies = g_new0(char *, circuit->ports.num_outputs)};
    g_autofree char *prefix = free_prefix(&listing);
    name_wires(&listing, prefix);
    find_shared_names(&listing);
    name_copies(&listing, rules, prefix);
    for (unsigned output = frame->real_outputs; output < circuit->ports.num_outputs; output++)
        listing.cells.is_read[listing.cells.outputs[output]] = true;
    return listing;
}

void listing_free(struct listing *listing)
{
    for (unsigned output = 0; listing->copies && output < listing->cells.ports->num_outputs;
         output++)
        g_free(listing->copies[output]);
    g_free(listing->copies);
    cells_free(&listing->cells);
    g_strfreev(listing->ports);
    g_strfreev(listing->wires);
    free(listing->is_port);
    free(listing->is_real_output);
}

const char *listing_cell_input(const struct listing *listing, uint32_t output)
{
    const char *copy = listing->copies[output];
    return copy ? copy : listing->wires[listing->cells.outputs[output]];
}

const char *listing_cell_output(const struct listing *listing, uint32_t input)
{
    return listing->wires[FIRST_INPUT_WIRE + input];
}

const char *listing_terminal(const struct listing *listing, struct terminal terminal)
{
    return terminal.input == NO_PORT ? listing_cell_input(listing, terminal.output)
                                     : listing_cell_output(listing, terminal.input);
}

void listing_rename_wire(struct listing *listing, uint32_t wire, const char *name)
{
    g_free(listing->wires[wire]);
    listing->wires[wire] = g_strdup(name);
}

void listing_rename_port(struct listing *listing, unsigned port, const char *name)
{
    const uint32_t wire = wire_of_port(&listing->cells, port);
    if (g_str_equal(listing->wires[wire], listing->ports[port]))
        listing_rename_wire(listing, wire, name);
    g_free(listing->ports[port]);
    listing->ports[port] = g_strdup(name);
}

void listing_write_cells(const struct listing *listing, cell_writer *write_cell,
                         copy_writer *write_copy)
{
    const struct cells *cells = &listing->cells;
    for (uint32_t wire = cells->first_cell; wire < cells->num_wires; wire++)
        write_cell(listing, wire);
    listing_write_copies(listing, write_copy);
}

void listing_write_copies(const struct listing *listing, copy_writer *write_copy)
{
    const struct cells *cells = &listing->cells;
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned output = 0; output < cells->ports->num_outputs; output++) {
        const char *name = output < listing->real_outputs
                               ? listing->ports[cells->ports->num_inputs + output]
                               : listing_cell_input(listing, output);
        /* In a frame, an output may be listed twice. */
        if (!g_str_equal(name, listing->wires[cells->outputs[output]]) &&
            g_hash_table_add(written, (char *)name))
            write_copy(listing, name, cells->outputs[output]);
    }
}

void listing_write_constants(const struct listing *listing, copy_writer *write_copy)
{
    for (uint32_t constant = 0; constant < FIRST_INPUT_WIRE; constant++)
        if (listing->cells.is_read[constant])
            write_copy(listing, listing->wires[constant], constant);
}

void listing_write_ports(const struct listing *listing, bool outputs, const char *line_break)
{
    const struct ports *ports = listing->cells.ports;
    char **names = listing->ports + (outputs ? ports->num_inputs : 0);
    size_t column = 0;
    for (unsigned k = 0; k < (outputs ? listing->real_outputs : listing->real_inputs); k++) {
        if (column > LINE_WIDTH) {
            fputs(line_break, listing->stream);
            column = 0;
        }
        fprintf(listing->stream, " %s", names[k]);
        column += strlen(names[k]) + 1;
    }
}

void listing_write_expression(const struct listing *listing, uint32_t wire, const char *symbols)
{
    static const int symbol_at[] = {[GATE_AND] = 1, [GATE_OR] = 2, [GATE_XOR] = 3};
    const struct listed_cell *cell = cell_of_wire(&listing->cells, wire);
    const struct operand *operands = cell_operands(&listing->cells, cell);
    if (listing->cells.network) {
        const char *names[MAX_CELL_INPUTS] = {0};
        for (uint32_t k = 0; k < cell->num_operands; k++)
            names[k] = listing->wires[operands[k].wire];
        write_formula(listing->stream, function_of_wire(&listing->cells, wire), names);
        return;
    }
    const bool bracketed = cell->inverted && cell->num_operands > 1;
    fprintf(listing->stream, "%.*s%s", cell->inverted, symbols, bracketed ? "(" : "");
    for (uint32_t k = 0; k < cell->num_operands; k++) {
        if (k > 0)
            fprintf(listing->stream, " %c ", symbols[symbol_at[cell->type]]);
        fprintf(listing->stream, "%.*s%s", operands[k].inverted, symbols,
                listing->wires[operands[k].wire]);
    }
    fputs(bracketed ? ")" : "", listing->stream);
}

void name_to_ascii(GString *name)
{
    for (char *c = name->str; *c; c++)
        if (!g_ascii_isgraph(*c))
            *c = '_';
}

char *identifier_from_path(const char *path)
{
    char *name = g_path_get_basename(path ? path : "-");
    *strchrnul(name, '.') = '\0';
    if (*name && !g_str_equal(name, "-"))
        return g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_free(name);
    return g_strdup("circuit");
}
