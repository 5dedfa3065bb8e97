#include "io/circuits/bench.h"

#include "core/memory.h"
#include "io/circuits/cut.h"
#include "io/circuits/latches.h"
#include "io/circuits/listing.h"
#include "io/circuits/logic.h"
#include "io/comment.h"

#include <string.h>

/* "head(first, second, ...)", or a head alone. */
struct call {
    char *head;
    GArray *nets;
};

static bool is_name(const char *text)
{
    return *text && !strpbrk(text, "(),= \t");
}

static bool read_call(struct netlist *netlist, char *text, struct call *call, struct error *err)
{
    g_array_set_size(call->nets, 0);
    char *rest = strchr(text, '(');
    if (rest) {
        *rest++ = '\0';
        char *close = strchr(rest, ')');
        if (!close || close[1])
            return refuse_at(err, netlist->line, "the line must end with its only ')'");
        *close = '\0';
        rest = *g_strchug(rest) ? rest : NULL;
    }
    call->head = g_strstrip(text);
    for (char *c = call->head; *c; c++)
        *c = g_ascii_tolower(*c);
    for (char *name; (name = strsep(&rest, ","));) {
        if (!is_name(g_strstrip(name)))
            return refuse_at(err, netlist->line, "expected one net's name, not '%.60s'", name);
        const uint32_t net = netlist_named(netlist, name);
        g_array_append_val(call->nets, net);
    }
    return true;
}

static bool build_lut(struct netlist *netlist, const char *constant, const GArray *inputs,
                      uint32_t *value, struct error *err)
{
    const char *digits = g_str_has_prefix(constant, "0x") ? constant + 2 : "";
    const size_t num_digits = strlen(digits);
    if (num_digits == 0 || digits[strspn(digits, "0123456789abcdef")] || inputs->len == 0)
        return refuse_at(err, netlist->line, "expected a LUT like 'LUT 0x8 (a, b)'");
    g_autofree uint32_t *table = allocate(4 * num_digits, sizeof *table);
    size_t length = 1;
    for (size_t bit = 0; bit < 4 * num_digits; bit++) {
        table[bit] = g_ascii_xdigit_value(digits[num_digits - 1 - bit / 4]) >> bit % 4 & 1;
        length = table[bit] ? bit + 1 : length;
    }
    /* A single digit holds four rows, even where one input has only two. */
    if (inputs->len < 64 && length > MAX((uint64_t)1 << inputs->len, 4))
        return refuse_at(err, netlist->line, "the LUT's constant is too long for %u inputs",
                         inputs->len);
    *value = logic_lookup(netlist, table, length, &g_array_index(inputs, uint32_t, 0), inputs->len);
    return true;
}

static const struct primitive *bench_primitive(const char *name)
{
    if (g_str_equal(name, "buff") || g_str_equal(name, "iff"))
        return primitive_named("buf");
    return primitive_named(g_str_equal(name, "nxor") ? "xnor" : name);
}

/* Cirbo's gates of two inputs, as the constant of a LUT; NULL for any other name. */
static const char *cirbo_lut(const char *name)
{
    static const char *const gates[][2] = {{"gt", "0x2"},   {"lt", "0x4"},   {"geq", "0xb"},
                                           {"leq", "0xd"},  {"liff", "0xa"}, {"riff", "0xc"},
                                           {"lnot", "0x5"}, {"rnot", "0x3"}};
    for (size_t k = 0; k < COUNT_OF(gates); k++)
        if (g_str_equal(name, gates[k][0]))
            return gates[k][1];
    return NULL;
}

static bool build_gate(struct netlist *netlist, struct call call, uint32_t *value,
                       struct error *err)
{
    uint32_t *inputs = (uint32_t *)call.nets->data;
    const unsigned count = call.nets->len;
    const struct primitive *primitive = bench_primitive(call.head);
    const bool is_mux = g_str_equal(call.head, "mux");
    const bool is_constant = g_str_equal(call.head, "vdd") || g_str_equal(call.head, "gnd");
    if (g_str_has_prefix(call.head, "lut"))
        return build_lut(netlist, g_strchug(call.head + 3), call.nets, value, err);
    const char *lut = primitive ? NULL : cirbo_lut(call.head);
    if (lut && count == 2)
        return build_lut(netlist, lut, call.nets, value, err);
    if (primitive && count > 0 && (count == 1 || !primitive->single_input))
        *value = logic_primitive(netlist, primitive, inputs, count);
    else if (is_mux && count == 3)
        *value = logic_mux(netlist, inputs[0], inputs[1], inputs[2]);
    else if (is_constant && count == 0)
        *value = g_str_equal(call.head, "vdd");
    else if (g_str_equal(call.head, "always_true") || g_str_equal(call.head, "always_false"))
        *value = g_str_equal(call.head, "always_true");
    else if (primitive || is_mux || is_constant || lut)
        return refuse_at(err, netlist->line, "'%s' cannot have %u inputs", call.head, count);
    else
        return refuse_at(err, netlist->line,
                         "unknown gate '%.60s'; BENCH has AND, NAND, OR, NOR, XOR, XNOR, NOT, "
                         "BUFF, MUX, LUT, GT, LT, GEQ, LEQ, DFF, vdd and gnd",
                         call.head);
    return true;
}

static bool read_port(struct netlist *netlist, struct call call, struct error *err)
{
    const bool is_input = g_str_equal(call.head, "input");
    if (call.nets->len != 1 || (!is_input && !g_str_equal(call.head, "output")))
        return refuse_at(err, netlist->line,
                         "expected INPUT(name), OUTPUT(name) or name = GATE(a, b)");
    if (is_input)
        return netlist_add_input(netlist, g_array_index(call.nets, uint32_t, 0), err);
    netlist_add_output(netlist, g_array_index(call.nets, uint32_t, 0));
    return true;
}

/* ABC's DFF0 and DFF1 have that initial value. */
static bool is_flip_flop(const char *gate)
{
    return g_str_equal(gate, "dff") || g_str_equal(gate, "dff0") || g_str_equal(gate, "dff1");
}

static bool read_flip_flop(struct cut *cut, uint32_t state, struct call call, struct error *err)
{
    if (call.nets->len != 1)
        return refuse_at(err, cut->netlist->line, "'%s' cannot have %u inputs", call.head,
                         call.nets->len);
    const char digit = call.head[strlen("dff")];
    netlist_net(cut->netlist, state)->initial = digit ? digit : INITIAL_FREE;
    frame_add_latch(cut->frame);
    frame_add_pin(cut->frame, "D");
    cut_connect(cut, g_array_index(call.nets, uint32_t, 0), PIN_INPUT, "");
    frame_add_pin(cut->frame, "Q");
    cut_connect(cut, state, PIN_OUTPUT, "");
    return true;
}

static bool read_statement(struct cut *cut, char *line, struct call call, struct error *err)
{
    struct netlist *netlist = cut->netlist;
    char *equals = strchr(line, '=');
    if (!equals)
        return read_call(netlist, line, &call, err) && read_port(netlist, call, err);
    *equals = '\0';
    if (!is_name(g_strstrip(line)))
        return refuse_at(err, netlist->line, "expected one net's name before '='");
    if (!read_call(netlist, equals + 1, &call, err))
        return false;
    if (is_flip_flop(call.head))
        return read_flip_flop(cut, netlist_named(netlist, line), call, err);
    uint32_t value = 0;
    return build_gate(netlist, call, &value, err) &&
           logic_drive(netlist, netlist_named(netlist, line), value, err);
}

bool read_bench(struct design *design, struct text *text, const struct read_options *options,
                struct error *err)
{
    (void)options;
    struct netlist netlist = netlist_new();
    struct cut cut = cut_new(&netlist);
    g_autoptr(GArray) nets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    bool ok = true;
    for (char *line; ok && (line = text_next_content(text));) {
        netlist.line = text->line;
        ok = read_statement(&cut, line, (struct call){"", nets}, err);
    }
    ok = ok && cut_finish(&cut, design, err);
    cut_free(&cut);
    netlist_free(&netlist);
    return ok;
}

/* ABC takes any line that starts like a port's declaration for one. */
static void repair_name(GString *name)
{
    name_to_ascii(name);
    if (g_str_has_prefix(name->str, "INPUT") || g_str_has_prefix(name->str, "OUTPUT"))
        g_string_prepend_c(name, '_');
}

static void write_cell(const struct listing *listing, uint32_t wire)
{
    const struct listed_cell *cell = cell_of_wire(&listing->cells, wire);
    const struct operand *operands = cell_operands(&listing->cells, cell);
    const char *gate = cell_name(cell);
    if (cell_is_mixed(&listing->cells, cell)) /* a & ~b and a | ~b have no name */
        gate = cell->type == GATE_AND ? "LUT 0x2 " : "LUT 0xb ";
    fprintf(listing->stream, "%s = %s(", listing->wires[wire], gate);
    for (uint32_t k = 0; k < cell->num_operands; k++)
        fprintf(listing->stream, "%s%s", k > 0 ? ", " : "", listing->wires[operands[k].wire]);
    fputs(")\n", listing->stream);
}

static void write_copy(const struct listing *listing, const char *name, uint32_t wire)
{
    if (wire < FIRST_INPUT_WIRE)
        fprintf(listing->stream, "%s = %s\n", name, wire ? "vdd" : "gnd");
    else
        fprintf(listing->stream, "%s = BUFF(%s)\n", name, listing->wires[wire]);
}

static const struct exact_rules exact_rules = {"BENCH", {" #(),=", NULL}, .ports_may_repeat = true};

bool check_bench_frame(const struct circuit *circuit, const struct write_options *options,
                       struct error *err)
{
    return latches_need_no_clock(options->frame, exact_rules.format, err) &&
           exact_names_check(circuit, options, &exact_rules, err);
}

static void write_ports(const struct listing *listing)
{
    for (unsigned input = 0; input < listing->real_inputs; input++)
        fprintf(listing->stream, "INPUT(%s)\n", listing->ports[input]);
    for (unsigned port = listing->cells.ports->num_inputs; listing->ports[port]; port++)
        fprintf(listing->stream, "OUTPUT(%s)\n", listing->ports[port]);
}

static void write_flip_flops(const struct listing *listing)
{
    const struct frame *frame = listing->frame;
    for (uint32_t c = 0; c < frame_cells(frame); c++) {
        const struct latch latch = latch_of_cell(frame, frame_cell_at(frame, c));
        const char initial = frame_initial(frame, latch.state);
        fprintf(listing->stream, "%s = DFF%.*s(%s)\n", listing_cell_output(listing, latch.state),
                initial_is_known(initial), &initial, listing_cell_input(listing, latch.data));
    }
}

bool write_bench(const struct circuit *circuit, const struct replacement *file,
                 const struct write_options *options, struct error *err)
{
    (void)err;
    static const struct name_rules rules = {" #(),=", repair_name};
    /* ABC aborts on an XOR of three. */
    const struct fanin_limits limits = {.and_or = options->max_fanin, .unmixed = true};
    const struct frame *frame = options->frame;
    const struct cells cells = cells_from_circuit(circuit, limits);
    struct listing listing =
        frame ? listing_in_frame(file->stream, circuit, cells, frame, &exact_rules)
              : listing_new(file->stream, cells, &rules);
    comment_write(file->stream, "#", options->provenance);
    write_ports(&listing);
    write_flip_flops(&listing);
    listing_write_constants(&listing, write_copy);
    listing_write_cells(&listing, write_cell, write_copy);
    listing_free(&listing);
    return true;
}
