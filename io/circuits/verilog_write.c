#include "io/circuits/verilog_write.h"

#include "core/memory.h"
#include "io/circuits/listing.h"
#include "io/circuits/verilog_words.h"
#include "io/comment.h"

#include <string.h>

enum { LINE_WIDTH = 80, LARGEST_INDEX = 9999 };

/* One name of the module's header. */
struct declaration {
    char *name;
    unsigned first_port, width;
    int low_bit, high_bit; /* the indices of a vector's first and last port */
    bool is_vector;
};

/* Icarus knows "super" and "this" by the names # and @. */
static bool is_reserved(const char *name)
{
    return is_verilog_keyword(name) || is_later_keyword(name) || g_str_equal(name, "#") ||
           g_str_equal(name, "@");
}

/* Keywords are renamed, not escaped, because ABC still takes some escaped ones for keywords. */
static void repair_name(GString *name)
{
    g_string_replace(name, "1'b", "1_b", 0); /* or ABC reads the name as a constant */
    g_string_replace(name, "//", "/_", 0);
    g_string_replace(name, "/*", "/_", 0);
    name_to_ascii(name);
    if (is_reserved(name->str))
        g_string_append_c(name, '_');
}

static char *escaped(const char *name)
{
    return name[verilog_identifier_length(name)] ? g_strdup_printf("\\%s ", name) : g_strdup(name);
}

/* The k of "identifier[k]", or -1. */
static int bit_index(const char *name)
{
    const char *bracket = name + verilog_identifier_length(name);
    if (bracket == name || bracket[0] != '[')
        return -1;
    const guint64 index = g_ascii_strtoull(bracket + 1, NULL, 10);
    g_autofree char *expected = g_strdup_printf("[%d]", (int)index);
    return index <= LARGEST_INDEX && g_str_equal(bracket, expected) ? (int)index : -1;
}

/* The ports from `first` on, before `end`, that count up or down through one vector. */
static struct declaration vector_at(char **ports, unsigned first, unsigned end)
{
    const size_t length = verilog_identifier_length(ports[first]);
    const int low_bit = bit_index(ports[first]);
    struct declaration vector = {g_strndup(ports[first], length), first, 1, low_bit, low_bit, true};
    /* Names are distinct, so steps of one cannot turn back. */
    for (unsigned port = first + 1; port < end; port++, vector.width++) {
        const int bit = bit_index(ports[port]);
        if (bit < 0 || abs(bit - vector.high_bit) != 1 ||
            strncmp(ports[port], ports[first], length + 1) != 0)
            break;
        vector.high_bit = bit;
    }
    return vector;
}

/* Also gives the scalar ports their escaped names. */
static GArray *declare_ports(struct listing *listing)
{
    const struct ports *ports = listing->cells.ports;
    const unsigned count = ports->num_inputs + ports->num_outputs;
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(struct declaration));
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned port = 0; port < count; port++)
        g_hash_table_add(taken, g_strdup(listing->ports[port]));
    for (unsigned port = 0; port < count;) {
        struct declaration next = {0};
        if (bit_index(listing->ports[port]) >= 0)
            next = vector_at(listing->ports, port,
                             port < ports->num_inputs ? ports->num_inputs : count);
        /* ABC cannot index a vector of one bit. */
        if (next.width < 2 || is_reserved(next.name) ||
            !g_hash_table_add(taken, g_strdup(next.name))) {
            g_free(next.name);
            next = (struct declaration){escaped(listing->ports[port]), port, .width = 1};
            listing_rename_port(listing, port, next.name);
        }
        g_array_append_val(declarations, next);
        port += next.width;
    }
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

static void write_header(struct listing *listing, const char *name)
{
    FILE *stream = listing->stream;
    g_autoptr(GArray) declarations = declare_ports(listing);
    g_autofree char *stem = identifier_from_path(name);
    fprintf(stream, "module %s%s%s(", g_ascii_isdigit(*stem) ? "_" : "", stem,
            is_reserved(stem) ? "_" : "");
    size_t column = 0;
    for (unsigned k = 0; k < declarations->len; k++)
        write_listed(stream, g_array_index(declarations, struct declaration, k).name, &column);
    fputs(");\n", stream);
    for (unsigned k = 0; k < declarations->len; k++) {
        const struct declaration port = g_array_index(declarations, struct declaration, k);
        fputs(port.first_port < listing->cells.ports->num_inputs ? "  input " : "  output ",
              stream);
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
}

static void write_cell(const struct listing *listing, uint32_t wire)
{
    fprintf(listing->stream, "  assign %s = ", listing->wires[wire]);
    listing_write_expression(listing, wire, "~&|^");
    fputs(";\n", listing->stream);
}

static void write_copy(const struct listing *listing, const char *name, uint32_t wire)
{
    fprintf(listing->stream, "  assign %s = %s;\n", name, listing->wires[wire]);
}

bool write_verilog(const struct circuit *circuit, const struct replacement *file,
                   const struct write_options *options, struct error *err)
{
    (void)err;
    /* Even inside an escaped name, preprocessors look at ` and ", and ABC at the others. */
    static const struct name_rules rules = {"(),;`\"\\", repair_name};
    const struct fanin_limits limits = {options->max_fanin, options->max_fanin, false};
    struct listing listing = listing_new(file->stream, circuit, limits, &rules);
    listing_rename_wire(&listing, 0, "1'b0");
    listing_rename_wire(&listing, 1, "1'b1");
    /* The third slash keeps a line such as "synthesis translate_off" from being a directive. */
    comment_write(file->stream, "///", options->provenance);
    write_header(&listing, options->name);
    write_wires(&listing);
    listing_write_cells(&listing, write_cell, write_copy);
    fputs("endmodule\n", file->stream);
    listing_free(&listing);
    return true;
}
