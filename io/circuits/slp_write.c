#include "core/memory.h"
#include "io/circuits/listing.h"
#include "io/circuits/slp.h"
#include "io/circuits/slp_names.h"
#include "io/comment.h"

/* The gates as text, which the list of their names must precede. */
struct body {
    struct listing listing;
    GString *lines;
    char *prefix;     /* of the internal names, which are numbered from 1 */
    char **inverters; /* for each wire; NULL until needed */
    unsigned internals;
};

/* "t", unless a port is named like the wires that this would give. */
static char *internal_prefix(char *const *ports)
{
    size_t marks = 0;
    for (; *ports; ports++) {
        const size_t own = **ports == 't' ? strspn(*ports + 1, "_") : 0;
        if (**ports == 't' && g_ascii_isdigit((*ports)[1 + own]))
            marks = MAX(marks, own + 1);
    }
    char *prefix = g_strnfill(marks + 1, '_');
    *prefix = 't';
    return prefix;
}

static char *new_internal(struct body *body)
{
    return g_strdup_printf("%s%u", body->prefix, ++body->internals);
}

/* With no gate for a & ~b or a | ~b, those need an inverter, which is shared. */
static const char *operand_name(struct body *body, struct operand operand)
{
    const char *plain = body->listing.wires[operand.wire];
    char **inverter = &body->inverters[operand.wire];
    if (operand.inverted && !*inverter) {
        *inverter = new_internal(body);
        g_string_append_printf(body->lines, "NOT %s %s\n", *inverter, plain);
    }
    return operand.inverted ? *inverter : plain;
}

static void add_cell(struct body *body, uint32_t wire)
{
    struct listing *listing = &body->listing;
    const struct listed_cell *cell = cell_of_wire(&listing->cells, wire);
    const struct operand *operands = cell_operands(&listing->cells, cell);
    const bool is_single = cell->num_operands == 1;
    const char *a = operand_name(body, operands[0]);
    const char *b = is_single ? "" : operand_name(body, operands[1]);
    if (!listing->is_port[wire]) {
        g_autofree char *name = new_internal(body);
        listing_rename_wire(listing, wire, name);
    }
    g_string_append_printf(body->lines, "%s %s %s%s%s\n",
                           is_single && !cell->inverted ? "EQUAL" : cell_name(cell),
                           listing->wires[wire], a, is_single ? "" : " ", b);
}

static void write_copy(const struct listing *listing, const char *name, uint32_t wire)
{
    fprintf(listing->stream, "EQUAL %s %s\n", name, listing->wires[wire]);
}

static void write_declarations(const struct body *body)
{
    const struct listing *listing = &body->listing;
    g_autoptr(GString) lines = g_string_new("Inputs:");
    slp_append_names(lines, listing->ports, listing->real_inputs);
    g_string_append(lines, "\nOutputs:");
    slp_append_names(lines, listing->ports + listing->real_inputs, listing->real_outputs);
    g_string_append(lines, "\nInternal:");
    if (body->internals > 0)
        g_string_append_printf(lines, " %s1", body->prefix);
    if (body->internals > 1)
        g_string_append_printf(lines, ":%s%u", body->prefix, body->internals);
    fprintf(listing->stream, "%s\nGateSyntax: GateName Output Inputs\n\n", lines->str);
}

bool write_slp(const struct circuit *circuit, const struct replacement *file,
               const struct write_options *options, struct error *err)
{
    (void)err;
    static const struct name_rules rules = {" #%:,", slp_repair_name};
    const struct cells cells = cells_from_circuit(circuit, (struct fanin_limits){0});
    struct body body = {.listing = listing_new(file->stream, cells, &rules),
                        .lines = g_string_new(NULL),
                        .inverters = allocate(cells.num_wires, sizeof *body.inverters)};
    body.prefix = internal_prefix(body.listing.ports);
    listing_rename_wire(&body.listing, 0, "0");
    listing_rename_wire(&body.listing, 1, "1");
    for (uint32_t wire = cells.first_cell; wire < cells.num_wires; wire++)
        add_cell(&body, wire);

    g_autofree char *name = identifier_from_path(options->name);
    comment_write(file->stream, "#", options->provenance);
    fprintf(file->stream, "begin circuit %s\n\n", name);
    write_declarations(&body);
    fprintf(file->stream, "begin SLP\n%s", body.lines->str);
    listing_write_copies(&body.listing, write_copy);
    fputs("end SLP\nend circuit\n", file->stream);

    for (uint32_t wire = 0; wire < cells.num_wires; wire++)
        g_free(body.inverters[wire]);
    free(body.inverters);
    g_free(body.prefix);
    g_string_free(body.lines, TRUE);
    listing_free(&body.listing);
    return true;
}
