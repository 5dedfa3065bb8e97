#include "io/circuits/aiger_read.h"

#include "core/memory.h"
#include "io/circuits/latches.h"
#include "io/circuits/netlist.h"

#include <inttypes.h>
#include <string.h>

enum { VARIABLES, INPUTS, LATCHES, OUTPUTS, ANDS, REQUIRED_FIELDS };
enum { ALL_FIELDS = REQUIRED_FIELDS + 4 }; /* version 1.9 adds B, C, J and F */

struct aiger {
    struct text *text;
    uint64_t header[ALL_FIELDS];
    bool binary;
    struct frame *frame;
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
            return refuse(err, "properties and constraints (B, C, J, F) are not supported; make "
                               "them outputs first");
    if (header[LATCHES] > MAX_CIRCUIT_INPUTS)
        return refuse(err, "%" PRIu64 " latches; the limit is %d", header[LATCHES],
                      MAX_CIRCUIT_INPUTS);
    /* The first check keeps the sums of the second from overflowing. */
    if (!check_circuit_size(header[INPUTS], MAX(header[OUTPUTS], header[LATCHES]), 0, err) ||
        !check_circuit_size(header[INPUTS] + header[LATCHES], header[OUTPUTS] + header[LATCHES],
                            header[ANDS], err))
        return false;
    if (header[VARIABLES] > INT32_MAX)
        return refuse(err, "%" PRIu64 " variables; the limit is %d", header[VARIABLES], INT32_MAX);
    const uint64_t defined = header[INPUTS] + header[LATCHES] + header[ANDS];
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
    return check_header(aiger, err) || fail_context(err, "line %zu", aiger->text->line);
}

/* The last of `room` literals may be missing, if only `count` are needed. */
static bool read_some_literals(struct aiger *aiger, const char *what, uint64_t *literals, int count,
                               int room, struct error *err)
{
    static const char *const counts[] = {"", "one literal", "two literals", "three literals"};
    char *line = next_filled_line(aiger->text);
    const size_t at = aiger->text->line;
    if (!line)
        return refuse_at(err, at, "the file ends where the header promises %s", what);
    if (parse_numbers(line, literals, room) < count)
        return refuse_at(err, at, "expected %s: %s%s", what, counts[count],
                         room > count ? ", and perhaps its initial value" : "");
    for (int k = 0; k < count; k++)
        if (literals[k] / 2 > aiger->header[VARIABLES])
            return refuse_at(err, at, "literal %" PRIu64 " is past the header's last variable",
                             literals[k]);
    return true;
}

static bool read_literals(struct aiger *aiger, const char *what, uint64_t *literals, int count,
                          struct error *err)
{
    return read_some_literals(aiger, what, literals, count, count, err);
}

/* Adds latch `k` to the frame. `literals` gets its own, its next state and its initial value. */
static bool read_latch(struct aiger *aiger, uint32_t k, uint64_t literals[3], struct error *err)
{
    struct frame *frame = aiger->frame;
    const int implied = aiger->binary;
    literals[0] = input_literal(frame->real_inputs + k);
    literals[2] = 0;
    if (!read_some_literals(aiger, "a latch", literals + implied, 2 - implied, 3 - implied, err))
        return false;
    if (literals[2] > 1 && literals[2] != literals[0])
        return refuse_at(err, aiger->text->line,
                         "a latch's initial value is 0, 1 or its own literal, not %" PRIu64,
                         literals[2]);
    const char initial = literals[2] > 1 ? INITIAL_FREE : "01"[literals[2]];
    g_array_append_val(frame->initial, initial);
    if (k == 0)
        frame->first_line = aiger->text->line;
    frame_add_latch(frame);
    frame_add_pin(frame, "D");
    frame_add_terminal(frame, (struct terminal){NO_PORT, frame->real_outputs + k});
    frame_add_pin(frame, "Q");
    frame_add_terminal(frame, (struct terminal){frame->real_inputs + k, NO_PORT});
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

static bool add_input(const struct aiger *aiger, struct netlist *netlist, uint64_t literal,
                      struct error *err)
{
    return check_definable(aiger, literal, err) &&
           netlist_add_input(netlist, net_of(aiger, netlist, literal), err);
}

/* A net for an output, as a pin cannot be inverted. */
static uint32_t add_alias(const struct aiger *aiger, struct netlist *netlist, uint64_t literal)
{
    const uint32_t source = net_of(aiger, netlist, literal);
    const uint32_t alias = netlist_add(netlist, NULL, NOT_A_VECTOR);
    netlist_net(netlist, alias)->kind = NET_ALIAS;
    netlist_net(netlist, alias)->driver.a = source;
    return alias;
}

static bool read_ascii_ports(struct aiger *aiger, struct netlist *netlist, struct error *err)
{
    uint64_t literals[3] = {0};
    for (uint64_t k = 0; k < aiger->header[INPUTS]; k++)
        if (!read_literals(aiger, "an input", literals, 1, err) ||
            !add_input(aiger, netlist, literals[0], err))
            return false;
    g_autofree uint32_t *next_states = allocate(aiger->header[LATCHES], sizeof *next_states);
    for (uint32_t k = 0; k < aiger->header[LATCHES]; k++) {
        if (!read_latch(aiger, k, literals, err) || !add_input(aiger, netlist, literals[0], err))
            return false;
        next_states[k] = add_alias(aiger, netlist, literals[1]);
    }
    for (uint64_t k = 0; k < aiger->header[OUTPUTS]; k++) {
        if (!read_literals(aiger, "an output", literals, 1, err))
            return false;
        netlist_add_output(netlist, add_alias(aiger, netlist, literals[0]));
    }
    for (uint32_t k = 0; k < aiger->header[LATCHES]; k++)
        netlist_add_output(netlist, next_states[k]);
    return true;
}

static bool read_ascii_gates(struct aiger *aiger, struct netlist *netlist, struct error *err)
{
    uint64_t literals[3] = {0};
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
    const bool ok = read_ascii_ports(aiger, &netlist, err) &&
                    read_ascii_gates(aiger, &netlist, err) &&
                    netlist_to_circuit(&netlist, circuit, err);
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

static bool read_binary_ports(struct aiger *aiger, struct circuit *circuit, struct error *err)
{
    const struct frame *frame = aiger->frame;
    const uint32_t latches = (uint32_t)aiger->header[LATCHES];
    *circuit = circuit_new(frame->real_inputs + latches, frame->real_outputs + latches);
    uint64_t literals[3] = {0};
    for (uint32_t k = 0; k < latches; k++) {
        if (!read_latch(aiger, k, literals, err))
            return false;
        circuit->outputs[frame->real_outputs + k] = (uint32_t)literals[1];
    }
    for (unsigned output = 0; output < frame->real_outputs; output++) {
        if (!read_literals(aiger, "an output", literals, 1, err))
            return false;
        circuit->outputs[output] = (uint32_t)literals[0];
    }
    return true;
}

static bool read_binary(struct aiger *aiger, struct circuit *circuit, struct error *err)
{
    if (!read_binary_ports(aiger, circuit, err))
        return false;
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

static bool read_symbol(const struct frame *frame, struct ports *ports, char *line)
{
    static const char kinds[] = "ilo";
    const unsigned firsts[] = {0, frame->real_inputs, ports->num_inputs,
                               ports->num_inputs + frame->real_outputs};
    const char *key = next_word(&line);
    const char *kind = strchr(kinds, g_ascii_tolower(key[0]));
    if (!kind)
        return false;
    const unsigned first = firsts[kind - kinds], count = firsts[kind - kinds + 1] - first;
    guint64 position = 0;
    if (count == 0 || !g_ascii_string_to_unsigned(key + 1, 10, 0, count - 1, &position, NULL))
        return false;
    g_autofree char *name = g_utf8_make_valid(g_strchug(line), -1);
    if (*name)
        ports_set_name(ports, first + (unsigned)position, name);
    return true;
}

static bool read_symbols(const struct aiger *aiger, struct ports *ports, struct error *err)
{
    struct text *text = aiger->text;
    /* ABC puts binary data right after the 'c' that starts the comment. */
    for (char *line; (line = next_filled_line(text)) && g_ascii_tolower(line[0]) != 'c';)
        if (!read_symbol(aiger->frame, ports, line))
            return refuse_at(
                err, text->line,
                "expected a port's name ('i0 name', 'l0 name', 'o0 name') or 'c'; the file holds "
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
    struct aiger aiger = {.text = text, .frame = frame_new()};
    design->has_circuit = true;
    design->frame = aiger.frame;
    if (!read_header(&aiger, err))
        return false;
    aiger.frame->real_inputs = (uint32_t)aiger.header[INPUTS];
    aiger.frame->real_outputs = (uint32_t)aiger.header[OUTPUTS];
    aiger.frame->has_one_clock = true;
    if (!(aiger.binary ? read_binary : read_ascii)(&aiger, &design->circuit, err) ||
        !read_symbols(&aiger, &design->circuit.ports, err))
        return false;
    frame_close(aiger.frame, &design->circuit.ports);
    return true;
}
