#include "io/circuits/cgp.h"

#include "core/memory.h"
#include "io/circuits/cells.h"
#include "io/circuits/netlist.h"

#include <inttypes.h>

enum { INPUTS, OUTPUTS, ROWS, COLUMNS, ARITY, NODE_OUTPUTS, LEVELS_BACK, HEADER_FIELDS };
enum { CGP_COPY, CGP_NOT, CGP_AND, CGP_OR, CGP_XOR, CGP_NAND, CGP_NOR, CGP_XNOR, CGP_1, CGP_0 };

struct chromosome {
    const char *next;
    size_t line;
    GArray *literals; /* for each wire so far */
    struct circuit *circuit;
};

static char peek(struct chromosome *cgp)
{
    for (; g_ascii_isspace(*cgp->next); cgp->next++)
        cgp->line += *cgp->next == '\n';
    return *cgp->next;
}

static bool refuse_here(const struct chromosome *cgp, const char *expected, struct error *err)
{
    if (!*cgp->next)
        return refuse_at(err, cgp->line, "the file ends where %s is expected", expected);
    g_autofree char *found = g_utf8_make_valid(cgp->next, (gssize)strnlen(cgp->next, 20));
    return refuse_at(err, cgp->line, "expected %s at '%s'", expected,
                     g_strchomp(g_strdelimit(found, "\n", ' ')));
}

/* Each '#' of `pattern` reads the next of `numbers`. */
static bool read_pattern(struct chromosome *cgp, const char *pattern, uint32_t *numbers,
                         struct error *err)
{
    for (; *pattern; pattern++) {
        if (*pattern != '#') {
            if (peek(cgp) != *pattern)
                return refuse_here(cgp, (char[]){'\'', *pattern, '\'', '\0'}, err);
            cgp->next++;
            continue;
        }
        char *end = NULL;
        const uint64_t number =
            g_ascii_isdigit(peek(cgp)) ? g_ascii_strtoull(cgp->next, &end, 10) : UINT64_MAX;
        if (number > UINT32_MAX)
            return refuse_here(cgp, end ? "a number within the limits" : "a number", err);
        *numbers++ = (uint32_t)number;
        cgp->next = end;
    }
    return true;
}

static bool read_header(struct chromosome *cgp, uint32_t *header, struct error *err)
{
    if (!read_pattern(cgp, "{#,#,#,#,#,#,#}", header, err))
        return false;
    if (!check_circuit_size(header[INPUTS], header[OUTPUTS],
                            (uint64_t)header[ROWS] * header[COLUMNS], err))
        return fail_context(err, "line %zu", cgp->line);
    return header[ARITY] == 2 ||
           refuse_at(err, cgp->line, "nodes have %" PRIu32 " inputs; only 2 are supported",
                     header[ARITY]);
}

static bool check_node(const struct chromosome *cgp, const uint32_t *genes, struct error *err)
{
    const uint32_t wire = cgp->literals->len, num_inputs = cgp->circuit->ports.num_inputs;
    if (wire == num_inputs + FIRST_INPUT_WIRE && genes[0] == num_inputs)
        return refuse_at(err, cgp->line,
                         "the inputs are numbered from 0, as in the older .chr format, whose "
                         "function codes differ; only ariths-gen's .cgp can be read");
    if (genes[0] != wire)
        return refuse_at(err, cgp->line, "expected node [%u], not [%u]", wire, genes[0]);
    if (MAX(genes[1], genes[2]) >= wire)
        return refuse_at(err, cgp->line, "node [%u] reads wire %u, which does not come before it",
                         wire, MAX(genes[1], genes[2]));
    return genes[3] <= CGP_0 ||
           refuse_at(err, cgp->line, "node [%u] has the unknown function %u", wire, genes[3]);
}

static bool read_node(struct chromosome *cgp, struct error *err)
{
    static const enum gate_type types[] = {
        [CGP_NOT] = GATE_NOT,   [CGP_AND] = GATE_AND, [CGP_OR] = GATE_OR,    [CGP_XOR] = GATE_XOR,
        [CGP_NAND] = GATE_NAND, [CGP_NOR] = GATE_NOR, [CGP_XNOR] = GATE_XNOR};
    uint32_t genes[4] = {0};
    if (!read_pattern(cgp, "([#]#,#,#)", genes, err) || !check_node(cgp, genes, err))
        return false;
    const uint32_t function = genes[3];
    const uint32_t a = g_array_index(cgp->literals, uint32_t, genes[1]);
    const uint32_t b = function == CGP_NOT ? a : g_array_index(cgp->literals, uint32_t, genes[2]);
    uint32_t literal = a;
    if (function >= CGP_1)
        literal = function == CGP_1;
    else if (function != CGP_COPY)
        literal = circuit_add(cgp->circuit, types[function], a, b);
    g_array_append_val(cgp->literals, literal);
    return true;
}

static bool read_outputs(struct chromosome *cgp, struct error *err)
{
    for (unsigned output = 0; output < cgp->circuit->ports.num_outputs; output++) {
        uint32_t wire = 0;
        if (!read_pattern(cgp, output == 0 ? "(#" : ",#", &wire, err))
            return false;
        if (wire >= cgp->literals->len)
            return refuse_at(err, cgp->line, "output %u reads wire %u, which does not exist",
                             output, wire);
        cgp->circuit->outputs[output] = g_array_index(cgp->literals, uint32_t, wire);
    }
    uint32_t unused = 0;
    return read_pattern(cgp, ")", &unused, err) &&
           (!peek(cgp) || refuse_here(cgp, "the end of the file", err));
}

bool read_cgp(struct design *design, struct text *text, const struct read_options *options,
              struct error *err)
{
    (void)options;
    g_autoptr(GArray) literals = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    struct chromosome cgp = {text->bytes, 1, literals, &design->circuit};
    uint32_t header[HEADER_FIELDS] = {0};
    if (!read_header(&cgp, header, err))
        return false;
    design->circuit = circuit_new(header[INPUTS], header[OUTPUTS]);
    design->has_circuit = true;
    for (uint32_t wire = 0; wire < FIRST_INPUT_WIRE + header[INPUTS]; wire++) {
        const uint32_t literal =
            wire < FIRST_INPUT_WIRE ? wire : input_literal(wire - FIRST_INPUT_WIRE);
        g_array_append_val(literals, literal);
    }
    for (uint32_t node = 0; node < header[ROWS] * header[COLUMNS]; node++)
        if (!read_node(&cgp, err))
            return false;
    if (!read_outputs(&cgp, err))
        return false;
    circuit_sweep(&design->circuit);
    return true;
}

/* The nodes so far. With no code for a & ~b or a | ~b, those need an inverter, which is shared. */
struct genes {
    GString *text;
    uint32_t next_wire;
    uint32_t *wires, *inverters; /* for each wire of the cells; an inverter is 0 until needed */
};

static uint32_t add_node(struct genes *genes, uint32_t a, uint32_t b, unsigned function)
{
    g_string_append_printf(genes->text, "([%u]%u,%u,%u)", genes->next_wire, a, b, function);
    return genes->next_wire++;
}

static uint32_t operand_wire(struct genes *genes, struct operand operand)
{
    const uint32_t plain = genes->wires[operand.wire];
    if (operand.inverted && !genes->inverters[operand.wire])
        genes->inverters[operand.wire] = add_node(genes, plain, plain, CGP_NOT);
    return operand.inverted ? genes->inverters[operand.wire] : plain;
}

static uint32_t add_cell(struct genes *genes, const struct cells *cells,
                         const struct listed_cell *cell)
{
    static const unsigned functions[][2] = {[GATE_AND] = {CGP_AND, CGP_NAND},
                                            [GATE_OR] = {CGP_OR, CGP_NOR},
                                            [GATE_XOR] = {CGP_XOR, CGP_XNOR}};
    const struct operand *operands = cell_operands(cells, cell);
    if (cell->num_operands == 1)
        return operand_wire(genes, (struct operand){operands[0].wire, cell->inverted});
    const uint32_t a = operand_wire(genes, operands[0]), b = operand_wire(genes, operands[1]);
    return add_node(genes, a, b, functions[cell->type][cell->inverted]);
}

bool write_cgp(const struct circuit *circuit, const struct replacement *file,
               const struct write_options *options, struct error *err)
{
    (void)options, (void)err;
    struct cells cells = cells_from_circuit(circuit, (struct fanin_limits){0});
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree uint32_t *wires = allocate(cells.num_wires, sizeof *wires);
    g_autofree uint32_t *inverters = allocate(cells.num_wires, sizeof *inverters);
    struct genes genes = {text, cells.first_cell, wires, inverters};
    for (uint32_t wire = 0; wire < cells.num_wires; wire++)
        wires[wire] =
            wire < cells.first_cell ? wire : add_cell(&genes, &cells, cell_of_wire(&cells, wire));
    fprintf(file->stream, "{%u,%u,1,%u,2,1,0}%s", circuit->ports.num_inputs,
            circuit->ports.num_outputs, genes.next_wire - cells.first_cell, text->str);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        fprintf(file->stream, "%c%u", output == 0 ? '(' : ',', wires[cells.outputs[output]]);
    fputs(")\n", file->stream);
    cells_free(&cells);
    return true;
}
