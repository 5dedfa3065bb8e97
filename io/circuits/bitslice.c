#include "io/circuits/bitslice.h"

#include "io/circuits/listing.h"
#include "io/comment.h"

struct dialect {
    const char *qualifiers, *word;
    bool is_included; /* into other files, so it needs a guard and no prototype */
};

static void write_usage(const struct listing *listing, const char *macro)
{
    const unsigned num_inputs = listing->cells.ports->num_inputs;
    fprintf(listing->stream,
            "// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.\n"
            "// The arrays may overlap. Define %s for another type of word.\n",
            macro);
    for (unsigned port = 0; listing->ports[port]; port++) {
        const bool is_input = port < num_inputs;
        g_autofree char *line =
            g_strdup_printf("  %s[%u]: %s", is_input ? "in" : "out",
                            is_input ? port : port - num_inputs, listing->ports[port]);
        comment_write(listing->stream, "//", line);
    }
}

static void write_signature(const struct listing *listing, const char *name, const char *macro)
{
    const struct ports *ports = listing->cells.ports;
    fprintf(listing->stream, "void %s(const %s in[%u], %s out[%u])", name, macro,
            MAX(ports->num_inputs, 1), macro, ports->num_outputs);
}

static void write_body(struct listing *listing, const char *macro)
{
    const struct cells *cells = &listing->cells;
    FILE *stream = listing->stream;
    fprintf(stream, "\n{\n    typedef %s word;\n", macro);
    bool reads_input = false;
    for (uint32_t wire = 0; wire < cells->num_wires; wire++) {
        g_autofree char *name = g_strdup_printf("n%u", wire);
        listing_rename_wire(listing, wire, name);
        if (wire < cells->first_cell && !wire_is_used(cells, wire))
            continue;
        fprintf(stream, "    const word %s = ", name);
        if (wire < FIRST_INPUT_WIRE)
            fputs(wire ? "~n0" : "{0}", stream);
        else if (wire < cells->first_cell)
            fprintf(stream, "in[%u]", wire - FIRST_INPUT_WIRE);
        else
            listing_write_expression(listing, wire, "~&|^");
        fputs(";\n", stream);
        reads_input |= wire >= FIRST_INPUT_WIRE && wire < cells->first_cell;
    }
    if (!reads_input)
        fputs("    (void)in;\n", stream);
    for (unsigned output = 0; output < cells->ports->num_outputs; output++)
        fprintf(stream, "    out[%u] = n%u;\n", output, cells->outputs[output]);
    fputs("}\n", stream);
}

static bool write_function(const struct circuit *circuit, const struct replacement *file,
                           const struct write_options *options, struct dialect dialect)
{
    static const struct name_rules rules = {"", NULL};
    const struct fanin_limits limits = {options->max_fanin, options->max_fanin, false};
    struct listing listing = listing_new(file->stream, circuit, limits, &rules);
    listing.cells.is_read[0] |= wire_is_used(&listing.cells, 1); /* 1 is made from 0 */
    g_autofree char *stem = identifier_from_path(options->name);
    g_autofree char *name = g_strconcat("evogate_", stem, NULL);
    g_autofree char *capitals = g_ascii_strup(name, -1);
    g_autofree char *macro = g_strconcat(capitals, "_WORD", NULL);

    comment_write(file->stream, "//", options->provenance);
    if (dialect.is_included)
        fprintf(file->stream, "#ifndef %s_INCLUDED\n#define %s_INCLUDED\n", capitals, capitals);
    fprintf(file->stream, "#include <stdint.h>\n\n#ifndef %s\n#define %s %s\n#endif\n\n", macro,
            macro, dialect.word);
    write_usage(&listing, macro);
    if (!dialect.is_included) {
        write_signature(&listing, name, macro);
        fputs(";\n\n", file->stream);
    }
    fputs(dialect.qualifiers, file->stream);
    write_signature(&listing, name, macro);
    write_body(&listing, macro);
    if (dialect.is_included)
        fputs("#endif\n", file->stream);
    listing_free(&listing);
    return true;
}

bool write_c_source(const struct circuit *circuit, const struct replacement *file,
                    const struct write_options *options, struct error *err)
{
    (void)err;
    return write_function(circuit, file, options, (struct dialect){"", "uint64_t", false});
}

bool write_c_header(const struct circuit *circuit, const struct replacement *file,
                    const struct write_options *options, struct error *err)
{
    (void)err;
    return write_function(circuit, file, options,
                          (struct dialect){"static inline ", "uint64_t", true});
}

bool write_cuda(const struct circuit *circuit, const struct replacement *file,
                const struct write_options *options, struct error *err)
{
    (void)err;
    return write_function(circuit, file, options,
                          (struct dialect){"__host__ __device__ inline\n", "uint32_t", true});
}
