#include "io/circuits/aiger_read.h"

#include "io/circuits/flip_flops.h"
#include "io/circuits/netlist.h"

#include <inttypes.h>
#include <string.h>

enum { VARIABLES, INPUTS, LATCHES, OUTPUTS, ANDS, REQUIRED_FIELDS };
enum { ALL_FIELDS = REQUIRED_FIELDS + 4 }; /* version 1.9 adds B, C, J and F */

struct aiger {
    struct text *text;
    uint64_t header[ALL_FIELDS];
    bool binary;
};

/* How many numbers the line holds, or -1 if it holds anything else or more than `room`. */
static int parse_numbers(char *line, uint64_t *numbers, int room)
{
    int count = 0;
    for (const char *word; (word = next_word(&line)); count++) {
        guint64 number = 0;
        if (count == room || !g_ascii_string_to_unsigned(word, 10, 0, UINT64_MAX, &number, NULL))
            return -1;
        numbers[count] = number;
    }
    return count;
}

static char *next_filled_line(struct text *text)
{
    for (char *line; (line = text_next_line(text));)
        if (*g_strstrip(line))
            return line;
    return NULL;
}

static bool check_header(const struct aiger *aiger, struct error *err)
{
    const uint64_t *header = aiger->header;
    for (int field = REQUIRED_FIELDS; field < ALL_FIELDS; field++)
        if (header[field] > 0)
            return refuse(err, "properties and constraints (B, C, J, F) are not supported");
    if (!check_circuit_size(header[INPUTS], header[OUTPUTS], header[ANDS], err))
        return false;
    if (header[VARIABLES] > INT32_MAX)
        return refuse(err, "%" PRIu64 " variables; the limit is %d", header[VARIABLES], INT32_MAX);
    const uint64_t defined = header[INPUTS] + header[ANDS];
    if (header[VARIABLES] < defined || (aiger->binary && header[VARIABLES] != defined))
        return refuse(err, "the header has M = %" PRIu64 ", but I + L + A = %" PRIu64,
                      header[VARIABLES], defined);
    return true;
}

static bool read_header(struct aiger *aiger, struct error *err)
{
    char *line = next_filled_line(aiger->text);
    if (!line)
        return refuse(err, "the file is empty");
    const char *magic = next_word(&line);
    aiger->binary = g_ascii_strcasecmp(magic, "aig") == 0;
    if ((!aiger->binary && g_ascii_strcasecmp(magic, "aag") != 0) ||
        parse_numbers(line, aiger->header, ALL_FIELDS) < REQUIRED_FIELDS)
        return refuse_at(err, aiger->text->line,
                         "expected the AIGER header 'aag M I L O A' or 'aig M I L O A'");
    if (aiger->header[LATCHES] > 0)
        return refuse_flip_flop(err, aiger->text->line, "the header's L is not 0");
    return check_header(aiger, err) || fail_context(err, "line %zu", aiger->text->line);
}

static bool read_literals(struct aiger *aiger, const char *what, uint64_t *literals, int count,
                          struct error *err)
{
    char *line = next_filled_line(aiger->text);
    const size_t at = aiger->text->line;
    if (!line)
        return refuse_at(err, at, "the file ends where the header promises %s", what);
    if (parse_numbers(line, literals, count) != count)
        return refuse_at(err, at, "expected %s: %s", what,
                         count == 1 ? "one literal" : "three literals");
    for (int k = 0; k < count; k++)
        if (literals[k] / 2 > aiger->header[VARIABLES])
            return refuse_at(err, at, "literal %" PRIu64 " is past the header's last variable",
                             literals[k]);
    return true;
}

/* ASCII files may leave gaps between variables, so these are looked up like names. */
static uint32_t net_of(const struct aiger *aiger, struct netlist *netlist, uint64_t literal)
{
    char name[32];
    g_snprintf(name, sizeof name, "literal %" PRIu64, literal / 2 * 2);
    netlist->line = aiger->text->line;
    return literal < 2 ? (uint32_t)literal : netlist_named(netlist, name) ^ (literal & 1);
}

static bool check_definable(const struct aiger *aiger, uint64_t literal, struct error *err)
{
    return (literal >= 2 && literal % 2 == 0) ||
           refuse_at(err, aiger->text->line,
                     "literal %" PRIu64 " is inverted or constant, so it cannot be defined",
                     literal);
}

static bool read_ascii_nets(struct aiger *aiger, struct netlist *netlist, struct error *err)
{
    uint64_t literals[3] = {0};
    for (uint64_t k = 0; k < aiger->header[INPUTS]; k++)
        if (!read_literals(aiger, "an input", literals, 1, err) ||
            !check_definable(aiger, literals[0], err) ||
            !netlist_add_input(netlist, net_of(aiger, netlist, literals[0]), err))
            return false;
    for (uint64_t k = 0; k < aiger->header[OUTPUTS]; k++) {
        if (!read_literals(aiger, "an output", literals, 1, err))
            return false;
        const struct gate source = {.a = net_of(aiger, netlist, literals[0])};
        const uint32_t output = netlist_add(netlist, NULL, NOT_A_VECTOR);
        netlist_add_output(netlist, output);
        if (!netlist_connect(netlist, output, NET_ALIAS, source, err))
            return false;
    }
    for (uint64_t k = 0; k < aiger->header[ANDS]; k++) {
        if (!read_literals(aiger, "an AND gate", literals, 3, err) ||
            !check_definable(aiger, literals[0], err))
            return false;
        struct gate gate = {.a = net_of(aiger, netlist, literals[1]), .type = GATE_AND};
        gate.b = net_of(aiger, netlist, literals[2]);
        if (!netlist_connect(netlist, net_of(aiger, netlist, literals[0]), NET_GATE, gate, err))
            return false;
    }
    return true;
}

static bool read_ascii(struct aiger *aiger, struct circuit *circuit, struct error *err)
{
    struct netlist netlist = netlist_new();
    const bool ok =
        read_ascii_nets(aiger, &netlist, err) && netlist_to_circuit(&netlist, circuit, err);
    netlist_free(&netlist);
    ports_free(&circuit->ports); /* the names come from the symbols */
    return ok;
}

/* Seven bits a byte, low group first. */
static bool read_delta(struct text *text, uint64_t *delta)
{
    *delta = 0;
    for (unsigned shift = 0; shift < 35 && text->position < text->size; shift += 7) {
        const unsigned char byte = (unsigned char)text->bytes[text->position++];
        text->line += byte == '\n';
        *delta |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool read_binary(struct aiger *aiger, struct circuit *circuit, struct error *err)
{
    *circuit = circuit_new((unsigned)aiger->header[INPUTS], (unsigned)aiger->header[OUTPUTS]);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++) {
        uint64_t literal = 0;
        if (!read_literals(aiger, "an output", &literal, 1, err))
            return false;
        circuit->outputs[output] = (uint32_t)literal;
    }
    for (uint32_t g = 0; g < aiger->header[ANDS]; g++) {
        const uint32_t own = 2 * (circuit_first_gate(circuit) + g);
        uint64_t first = 0, second = 0;
        if (!read_delta(aiger->text, &first) || !read_delta(aiger->text, &second))
            return refuse(err, "the file is cut off or damaged in gate %" PRIu32 " of %" PRIu64,
                          g + 1, aiger->header[ANDS]);
        if (first == 0 || first + second > own)
            return refuse(err, "gate %" PRIu32 " reads a literal that does not come before it",
                          g + 1);
        circuit_add(circuit, GATE_AND, (uint32_t)(own - first - second), (uint32_t)(own - first));
    }
    circuit_sweep(circuit);
    return true;
}

static bool read_symbol(struct ports *ports, char *line)
{
    const char *key = next_word(&line);
    const char kind = g_ascii_tolower(key[0]);
    const unsigned count = kind == 'i' ? ports->num_inputs : ports->num_outputs;
    guint64 position = 0;
    if ((kind != 'i' && kind != 'o') || count == 0 ||
        !g_ascii_string_to_unsigned(key + 1, 10, 0, count - 1, &position, NULL))
        return false;
    g_autofree char *name = g_utf8_make_valid(g_strchug(line), -1);
    if (*name)
        ports_set_name(ports, (unsigned)position + (kind == 'o' ? ports->num_inputs : 0), name);
    return true;
}

static bool read_symbols(struct text *text, struct ports *ports, struct error *err)
{
    /* ABC puts binary data right after the 'c' that starts the comment. */
    for (char *line; (line = next_filled_line(text)) && g_ascii_tolower(line[0]) != 'c';)
        if (!read_symbol(ports, line))
            return refuse_at(err, text->line,
                             "expected a port's name ('i0 name', 'o0 name') or 'c'; the file holds "
                             "more than its header counts");
    return true;
}

/* The comment runs from a line that starts with c to the end. */
static bool decode_ascii(struct text *text, struct error *err)
{
    text_unify_lines(text);
    const char *end = text->bytes + text->size;
    for (char *line = text_line_end(text, text->bytes); line < end;
         line = text_line_end(text, line + 1))
        if (g_ascii_tolower(line[1 + strspn(line + 1, " \t")]) == 'c') {
            blank_out(line, end);
            break;
        }
    return text_check_utf8(text, err);
}

bool read_aiger(struct design *design, struct text *text, const struct read_options *options,
                struct error *err)
{
    (void)options;
    if (!g_str_has_prefix(text->bytes, "aig") && !decode_ascii(text, err))
        return false;
    struct aiger aiger = {.text = text};
    design->has_circuit = true;
    return read_header(&aiger, err) &&
           (aiger.binary ? read_binary : read_ascii)(&aiger, &design->circuit, err) &&
           read_symbols(text, &design->circuit.ports, err);
}
