#include "core/memory.h"
#include "io/circuits/bristol.h"
#include "io/circuits/netlist.h"

#include <inttypes.h>

#define UNSET UINT32_MAX

struct bristol {
    struct text *text;
    GArray *numbers;  /* of the present line, */
    const char *word; /* and what follows them, or NULL */
    uint32_t num_gates, num_wires;
    uint32_t *literals; /* for each wire */
    struct circuit *circuit;
};

bool looks_like_bristol(const struct text *text)
{
    return text_head_matches(text, "^[ \\t]*+[12][ \\t]++1([ \\t]++\\d++){2,3}[ \\t]++"
                                   "(xor|and|inv|not|eqw?)\\b");
}

static uint32_t number_at(const struct bristol *file, unsigned index)
{
    return g_array_index(file->numbers, uint32_t, index);
}

/* At the end of the file there are no numbers and no word. */
static bool next_line(struct bristol *file, struct error *err)
{
    char *line = text_next_content(file->text);
    g_array_set_size(file->numbers, 0);
    file->word = NULL;
    while (line && (file->word = next_word(&line)) && !g_ascii_isalpha(*file->word)) {
        guint64 wide;
        if (!g_ascii_string_to_unsigned(file->word, 10, 0, MAX_NETS, &wide, NULL))
            return refuse_at(err, file->text->line, "expected a number up to %d, not '%.60s'",
                             MAX_NETS, file->word);
        const uint32_t number = (uint32_t)wide;
        g_array_append_val(file->numbers, number);
    }
    return !file->word || !next_word(&line) ||
           refuse_at(err, file->text->line,
                     "expected numbers and then one gate's name, not '%.60s'", file->word);
}

static bool lists_values(const GArray *numbers)
{
    return numbers->len > 0 && g_array_index(numbers, uint32_t, 0) == numbers->len - 1;
}

static uint64_t total_width(const GArray *widths)
{
    uint64_t total = 0;
    for (unsigned value = 0; value < widths->len; value++)
        total += g_array_index(widths, uint32_t, value);
    return total;
}

static void name_values(struct ports *ports, unsigned port, const GArray *widths, const char *stem)
{
    for (unsigned value = 0; value < widths->len; value++)
        for (uint32_t bit = 0; bit < g_array_index(widths, uint32_t, value); bit++) {
            g_autofree char *name = g_strdup_printf("%s%u[%" PRIu32 "]", stem, value, bit);
            ports_set_name(ports, port++, name);
        }
}

static bool make_ports(struct bristol *file, const GArray *inputs, const GArray *outputs,
                       size_t line, struct error *err)
{
    const uint64_t num_inputs = total_width(inputs), num_outputs = total_width(outputs);
    if (!check_circuit_size(num_inputs, num_outputs, file->num_gates, err))
        return fail_context(err, "line %zu", line);
    if (MAX(num_inputs, num_outputs) > file->num_wires)
        return refuse_at(err, line, "there are more ports than the %" PRIu32 " wires",
                         file->num_wires);
    *file->circuit = circuit_new((unsigned)num_inputs, (unsigned)num_outputs);
    name_values(&file->circuit->ports, 0, inputs, "in");
    name_values(&file->circuit->ports, (unsigned)num_inputs, outputs, "out");
    return true;
}

/* The older format has one line for the ports: the widths of two inputs and of one output. Leaves
 * the first gate as the present line. */
static bool read_header(struct bristol *file, struct error *err)
{
    if (!next_line(file, err))
        return false;
    if (file->numbers->len != 2 || file->word)
        return refuse_at(err, file->text->line, "expected the numbers of gates and of wires");
    file->num_gates = number_at(file, 0);
    file->num_wires = number_at(file, 1);
    if (!next_line(file, err))
        return false;
    const size_t line = file->text->line;
    const bool has_word = file->word != NULL;
    g_autoptr(GArray) inputs = g_array_copy(file->numbers);
    if (!next_line(file, err))
        return false;
    g_autoptr(GArray) outputs = g_array_copy(file->numbers);
    const bool is_older = inputs->len == 3 && (file->word || outputs->len == 0);
    if (has_word || (!is_older && !lists_values(inputs)))
        return refuse_at(err, line, "expected the number of input values, then the width of each");
    if (is_older) {
        g_array_append_val(g_array_set_size(outputs, 0), g_array_index(inputs, uint32_t, 2));
        return make_ports(file, g_array_set_size(inputs, 2), outputs, line, err);
    }
    if (file->word || !lists_values(outputs))
        return refuse_at(err, file->text->line,
                         "expected the number of output values, then the width of each");
    return make_ports(file, g_array_remove_index(inputs, 0), g_array_remove_index(outputs, 0), line,
                      err) &&
           next_line(file, err);
}

static bool check_wire(const struct bristol *file, uint32_t wire, bool is_read, struct error *err)
{
    if (wire >= file->num_wires)
        return refuse_at(err, file->text->line,
                         "there is no wire %" PRIu32 "; the first line gives %" PRIu32, wire,
                         file->num_wires);
    return !is_read || file->literals[wire] != UNSET ||
           refuse_at(err, file->text->line, "wire %" PRIu32 " is read before it is set", wire);
}

enum operation { BRISTOL_GATE, BRISTOL_COPY, BRISTOL_CONSTANT };

static const struct bristol_gate {
    const char *name;
    unsigned inputs; /* for each output */
    enum operation operation;
    enum gate_type type;
} gates[] = {
    {"XOR", 2, BRISTOL_GATE, GATE_XOR},  {"AND", 2, BRISTOL_GATE, GATE_AND},
    {"MAND", 2, BRISTOL_GATE, GATE_AND}, {"OR", 2, BRISTOL_GATE, GATE_OR},
    {"INV", 1, BRISTOL_GATE, GATE_NOT},  {"NOT", 1, BRISTOL_GATE, GATE_NOT},
    {"EQW", 1, BRISTOL_COPY, GATE_AND},  {"EQ", 1, BRISTOL_CONSTANT, GATE_AND},
};

/* MAND has all its first operands, then all its second ones, then its outputs. */
static bool apply(struct bristol *file, const struct bristol_gate *gate, struct error *err)
{
    uint32_t *wires = &g_array_index(file->numbers, uint32_t, 2);
    const uint32_t inputs = number_at(file, 0), outputs = number_at(file, 1);
    if (gate->operation == BRISTOL_CONSTANT && wires[0] > 1)
        return refuse_at(err, file->text->line, "EQ sets a wire to 0 or 1, not to %" PRIu32,
                         wires[0]);
    for (uint32_t k = 0; gate->operation != BRISTOL_CONSTANT && k < inputs; k++) {
        if (!check_wire(file, wires[k], true, err))
            return false;
        wires[k] = file->literals[wires[k]];
    }
    if (!check_circuit_size(0, 1, (uint64_t)file->circuit->num_gates + outputs, err))
        return fail_context(err, "line %zu", file->text->line);
    for (uint32_t k = 0; k < outputs; k++) {
        if (!check_wire(file, wires[inputs + k], false, err))
            return false;
        file->literals[wires[inputs + k]] =
            gate->operation == BRISTOL_GATE
                ? circuit_add(file->circuit, gate->type, wires[k], wires[inputs - outputs + k])
                : wires[k];
    }
    return true;
}

static bool read_gate(struct bristol *file, struct error *err)
{
    const size_t line = file->text->line, count = file->numbers->len;
    if (!file->word || count < 2 || count != 2 + number_at(file, 0) + number_at(file, 1))
        return refuse_at(err, line,
                         "expected a gate such as '2 1 0 1 8 XOR': its numbers of inputs and of "
                         "outputs, their wires, and its name");
    const struct bristol_gate *gate = gates;
    while (gate < gates + COUNT_OF(gates) && g_ascii_strcasecmp(gate->name, file->word) != 0)
        gate++;
    if (gate == gates + COUNT_OF(gates))
        return refuse_at(
            err, line, "unknown gate '%.60s'; Bristol Fashion has XOR, AND, INV, EQ, EQW and MAND",
            file->word);
    const uint32_t inputs = number_at(file, 0), outputs = number_at(file, 1);
    if (outputs == 0 || inputs != gate->inputs * outputs ||
        (outputs > 1 && !g_str_equal(gate->name, "MAND")))
        return refuse_at(err, line, "%s cannot have %" PRIu32 " inputs and %" PRIu32 " outputs",
                         gate->name, inputs, outputs);
    return apply(file, gate, err);
}

static bool read_gates(struct bristol *file, struct error *err)
{
    file->literals = allocate(file->num_wires, sizeof *file->literals);
    for (uint32_t wire = 0; wire < file->num_wires; wire++)
        file->literals[wire] = wire < file->circuit->ports.num_inputs ? input_literal(wire) : UNSET;
    uint32_t count = 0;
    for (; file->word || file->numbers->len > 0; count++)
        if (!read_gate(file, err) || !next_line(file, err))
            return false;
    if (count != file->num_gates)
        return refuse_at(err, file->text->line,
                         "the file ends after %" PRIu32 " gates, but its first line gives %" PRIu32,
                         count, file->num_gates);
    const unsigned num_outputs = file->circuit->ports.num_outputs;
    for (unsigned output = 0; output < num_outputs; output++) {
        const uint32_t wire = file->num_wires - num_outputs + output;
        if (file->literals[wire] == UNSET)
            return refuse_at(err, file->text->line,
                             "the outputs are the last wires, and no gate sets wire %" PRIu32,
                             wire);
        file->circuit->outputs[output] = file->literals[wire];
    }
    circuit_sweep(file->circuit);
    return true;
}

bool read_bristol(struct design *design, struct text *text, const struct read_options *options,
                  struct error *err)
{
    (void)options;
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    struct bristol file = {.text = text, .numbers = numbers, .circuit = &design->circuit};
    design->has_circuit = read_header(&file, err) && read_gates(&file, err);
    free(file.literals);
    return design->has_circuit;
}
