#include "io/circuits/listing.h"

#include "core/memory.h"

#include <string.h>

enum { LINE_WIDTH = 80 };

static bool names_a_number(const char *name, const char *prefix)
{
    return g_str_has_prefix(name, prefix) && g_ascii_isdigit(name[strlen(prefix)]);
}

/* "n", unless a port is named like the wires that this would give. */
static char *free_prefix(char **ports)
{
    char *prefix = g_strdup("n");
    unsigned attempt = 1;
    for (char **port = ports; *port;) {
        if (!names_a_number(*port++, prefix))
            continue;
        g_free(prefix);
        prefix = g_strdup_printf("net%u_", attempt++);
        port = ports;
    }
    return prefix;
}

static uint32_t wire_of_port(const struct cells *cells, unsigned port)
{
    const unsigned num_inputs = cells->ports->num_inputs;
    return port < num_inputs ? FIRST_INPUT_WIRE + port : cells->outputs[port - num_inputs];
}

static void name_wires(struct listing *listing)
{
    const struct cells *cells = &listing->cells;
    for (unsigned port = 0; listing->ports[port]; port++) {
        const uint32_t wire = wire_of_port(cells, port);
        if (wire >= FIRST_INPUT_WIRE && !listing->is_port[wire]) {
            listing->wires[wire] = g_strdup(listing->ports[port]);
            listing->is_port[wire] = true;
        }
    }
    g_autofree char *prefix = free_prefix(listing->ports);
    for (uint32_t wire = 0; wire < cells->num_wires; wire++)
        if (!listing->is_port[wire])
            listing->wires[wire] = g_strdup_printf("%s%u", prefix, wire);
}

struct listing listing_new(FILE *stream, const struct circuit *circuit, struct fanin_limits limits,
                           const struct name_rules *rules)
{
    struct listing listing = {.stream = stream,
                              .cells = cells_from_circuit(circuit, limits),
                              .ports = port_names_new(&circuit->ports, rules)};
    listing.wires = g_new0(char *, listing.cells.num_wires + 1);
    listing.is_port = allocate(listing.cells.num_wires, sizeof *listing.is_port);
    name_wires(&listing);
    return listing;
}

void listing_free(struct listing *listing)
{
    cells_free(&listing->cells);
    g_strfreev(listing->ports);
    g_strfreev(listing->wires);
    free(listing->is_port);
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
    for (unsigned output = 0; output < cells->ports->num_outputs; output++) {
        const char *name = listing->ports[cells->ports->num_inputs + output];
        if (!g_str_equal(name, listing->wires[cells->outputs[output]]))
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
    for (unsigned k = 0; k < (outputs ? ports->num_outputs : ports->num_inputs); k++) {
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
    const struct cell *cell = cell_of_wire(&listing->cells, wire);
    const struct operand *operands = cell_operands(&listing->cells, cell);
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
