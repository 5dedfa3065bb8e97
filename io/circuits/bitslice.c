#include "io/circuits/bitslice.h"

#include "io/circuits/listing.h"
#include "io/comment.h"

struct dialect {
    const char *qualifiers, *word;
    bool is_included; /* into other files, so it needs a guard and no prototype */
    bool is_cuda;
};

/* How a cell becomes a statement. */
enum instructions { PLAIN_OPERATORS, LOP3, VPTERNLOG };

struct function {
    const char *name, *word;
    struct dialect dialect;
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

static void write_signature(const struct listing *listing, const struct function *function)
{
    const struct ports *ports = listing->cells.ports;
    fprintf(listing->stream, "void %s(const %s in[%u], %s out[%u])", function->name, function->word,
            MAX(ports->num_inputs, 1), function->word, ports->num_outputs);
}

static void begin_function(const struct listing *listing, const struct function *function)
{
    if (!function->dialect.is_included) {
        write_signature(listing, function);
        fputs(";\n\n", listing->stream);
    }
    fputs(function->dialect.qualifiers, listing->stream);
    write_signature(listing, function);
    fprintf(listing->stream, "\n{\n    typedef %s word;\n", function->word);
}

static void write_loads(const struct listing *listing)
{
    const struct cells *cells = &listing->cells;
    bool reads_input = false;
    for (uint32_t wire = 0; wire < cells->first_cell; wire++) {
        if (!wire_is_used(cells, wire))
            continue;
        if (wire < FIRST_INPUT_WIRE)
            fprintf(listing->stream, "    const word n%u = %s;\n", wire, wire ? "~n0" : "{0}");
        else
            fprintf(listing->stream, "    const word n%u = in[%u];\n", wire,
                    wire - FIRST_INPUT_WIRE);
        reads_input |= wire >= FIRST_INPUT_WIRE;
    }
    if (!reads_input)
        fputs("    (void)in;\n", listing->stream);
}

/* Both instructions take the table's high input first. A narrower cell repeats an operand. */
static void write_ternary(const struct listing *listing, uint32_t wire, enum instructions kind)
{
    const struct listed_cell *cell = cell_of_wire(&listing->cells, wire);
    const unsigned table = function_of_wire(&listing->cells, wire) & 0xff;
    uint32_t wires[TERNARY_INPUTS];
    for (unsigned k = 0; k < TERNARY_INPUTS; k++)
        wires[k] = cell_operands(&listing->cells, cell)[MIN(k, cell->num_operands - 1)].wire;
    if (kind == LOP3)
        fprintf(listing->stream,
                "    word n%u; asm(\"lop3.b32 %%0, %%1, %%2, %%3, 0x%02x;\" : \"=r\"(n%u) : "
                "\"r\"(n%u), \"r\"(n%u), \"r\"(n%u));\n",
                wire, table, wire, wires[2], wires[1], wires[0]);
    else
        fprintf(listing->stream,
                "    const word n%u = _mm512_ternarylogic_epi64(n%u, n%u, n%u, 0x%02x);\n", wire,
                wires[2], wires[1], wires[0], table);
}

static void write_cells(const struct listing *listing, enum instructions kind)
{
    for (uint32_t wire = listing->cells.first_cell; wire < listing->cells.num_wires; wire++) {
        if (kind != PLAIN_OPERATORS) {
            write_ternary(listing, wire, kind);
            continue;
        }
        fprintf(listing->stream, "    const word n%u = ", wire);
        listing_write_expression(listing, wire, "~&|^");
        fputs(";\n", listing->stream);
    }
}

static void end_function(const struct listing *listing)
{
    for (unsigned output = 0; output < listing->cells.ports->num_outputs; output++)
        fprintf(listing->stream, "    out[%u] = n%u;\n", output, listing->cells.outputs[output]);
    fputs("}\n", listing->stream);
}

/* nvcc merges plain operators into fewer LOP3s, but leaves a written lop3 as it is. So two-input
 * gates become lop3s only on request. */
static void write_macros(const struct listing *listing, const struct function *function,
                         const char *capitals)
{
    FILE *stream = listing->stream;
    fprintf(stream, "#include <stdint.h>\n\n#ifndef %s\n#define %s %s\n", function->word,
            function->word, function->dialect.word);
    if (function->dialect.is_cuda && listing->cells.network)
        fprintf(stream, "#define %s_LOP3\n", capitals);
    fputs("#endif\n\n", stream);
    if (function->dialect.is_cuda && !listing->cells.network)
        fprintf(stream,
                "// Define %s_LOP3 for one lop3 a gate. Without it, nvcc may merge gates.\n",
                capitals);
}

static void write_portable(const struct listing *listing, const struct function *function,
                           const char *capitals)
{
    write_usage(listing, function->word);
    begin_function(listing, function);
    write_loads(listing);
    if (function->dialect.is_cuda) {
        fprintf(listing->stream, "#if defined(%s_LOP3) && defined(__CUDA_ARCH__)\n", capitals);
        write_cells(listing, LOP3);
        fputs("#else\n", listing->stream);
    }
    write_cells(listing, PLAIN_OPERATORS);
    fputs(function->dialect.is_cuda ? "#endif\n" : "", listing->stream);
    end_function(listing);
}

/* A function of its own, so that no compiler flag changes what the portable one takes. */
static void write_avx512(const struct listing *listing, const struct function *portable)
{
    g_autofree char *name = g_strconcat(portable->name, "_avx512", NULL);
    fputs("\n#ifdef __AVX512F__\n#include <immintrin.h>\n\n"
          "// The same on 512 bits, with one vpternlog for each cell.\n",
          listing->stream);
    begin_function(listing, &(struct function){name, "__m512i", portable->dialect});
    write_loads(listing);
    write_cells(listing, VPTERNLOG);
    end_function(listing);
    fputs("#endif\n", listing->stream);
}

static bool is_ternary(const struct network *network)
{
    for (uint32_t k = 0; network && k < network->num_cells; k++)
        if (network->cells[k].num_operands > TERNARY_INPUTS)
            return false;
    return network != NULL;
}

static struct listing list_words(FILE *stream, const struct circuit *circuit, unsigned fanin)
{
    static const struct name_rules rules = {"", NULL};
    const struct fanin_limits limits = {fanin, fanin, false};
    struct listing listing =
        listing_new(stream,
                    is_ternary(circuit->network) ? cells_as_mapped(circuit, limits, NULL)
                                                 : cells_from_circuit(circuit, limits),
                    &rules);
    listing.cells.is_read[0] |= wire_is_used(&listing.cells, 1); /* 1 is made from 0 */
    for (uint32_t wire = 0; wire < listing.cells.num_wires; wire++) {
        g_autofree char *name = g_strdup_printf("n%u", wire);
        listing_rename_wire(&listing, wire, name);
    }
    return listing;
}

static bool write_function(const struct circuit *circuit, const struct replacement *file,
                           const struct write_options *options, struct dialect dialect)
{
    FILE *stream = file->stream;
    struct listing listing =
        list_words(stream, circuit,
                   dialect.is_cuda ? MIN(options->max_fanin, TERNARY_INPUTS) : options->max_fanin);
    g_autofree char *stem = identifier_from_path(options->name);
    g_autofree char *name = g_strconcat("evogate_", stem, NULL);
    g_autofree char *capitals = g_ascii_strup(name, -1);
    g_autofree char *macro = g_strconcat(capitals, "_WORD", NULL);
    const struct function function = {name, macro, dialect};

    comment_write(stream, "//", options->provenance);
    if (dialect.is_included)
        fprintf(stream, "#ifndef %s_INCLUDED\n#define %s_INCLUDED\n", capitals, capitals);
    write_macros(&listing, &function, capitals);
    write_portable(&listing, &function, capitals);
    if (listing.cells.network && !dialect.is_cuda)
        write_avx512(&listing, &function);
    fputs(dialect.is_included ? "#endif\n" : "", stream);
    listing_free(&listing);
    return true;
}

bool write_c_source(const struct circuit *circuit, const struct replacement *file,
                    const struct write_options *options, struct error *err)
{
    (void)err;
    return write_function(circuit, file, options, (struct dialect){"", "uint64_t", false, false});
}

bool write_c_header(const struct circuit *circuit, const struct replacement *file,
                    const struct write_options *options, struct error *err)
{
    (void)err;
    return write_function(circuit, file, options,
                          (struct dialect){"static inline ", "uint64_t", true, false});
}

bool write_cuda(const struct circuit *circuit, const struct replacement *file,
                const struct write_options *options, struct error *err)
{
    (void)err;
    return write_function(circuit, file, options,
                          (struct dialect){"__host__ __device__ inline\n", "uint32_t", true, true});
}
