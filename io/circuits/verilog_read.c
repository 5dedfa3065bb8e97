#include "io/circuits/verilog_read.h"

#include "io/circuits/listing.h"
#include "io/circuits/logic.h"
#include "io/circuits/verilog_expression.h"
#include "io/circuits/verilog_operands.h"

#include <string.h>

/* A netlist spells out its gates, so the bits that it handles grow with its size. */
enum { BITS_IN_ANY_FILE = 1 << 20, BITS_FOR_A_BYTE = 16 };

static bool expect(struct verilog *verilog, const char *text)
{
    return tokens_expect(&verilog->tokens, text, verilog->err);
}

static bool accept(struct verilog *verilog, const char *text)
{
    return tokens_accept(&verilog->tokens, text);
}

/* The name lasts as long as the module. NULL if the token is not one. */
static const char *read_name(struct verilog *verilog, const char *what)
{
    if (verilog->tokens.kind != TOKEN_NAME) {
        refuse_token(&verilog->tokens, what, verilog->err);
        return NULL;
    }
    const char *name = netlist_keep(verilog_netlist(verilog), verilog->tokens.text->str);
    tokens_advance(&verilog->tokens);
    return name;
}

static bool drive_bit(struct verilog *verilog, uint32_t net, uint32_t value)
{
    return logic_drive(verilog_netlist(verilog), net, value, verilog->err);
}

static bool drive(struct verilog *verilog, struct value target, struct value source)
{
    bool ok = value_resize(verilog, &source, target.width);
    for (uint32_t bit = 0; ok && bit < target.width; bit++)
        ok = drive_bit(verilog, value_bits(verilog, target)[bit], value_bits(verilog, source)[bit]);
    return ok;
}

static bool read_source(struct verilog *verilog, struct value target)
{
    struct value source;
    return verilog_read_expression(verilog, &source) && drive(verilog, target, source);
}

static bool skip_delay(struct verilog *verilog)
{
    if (!accept(verilog, "#"))
        return true;
    const bool bracketed = accept(verilog, "(");
    do {
        if (verilog->tokens.kind != TOKEN_NUMBER)
            return refuse_token(&verilog->tokens, "a delay", verilog->err);
        tokens_advance(&verilog->tokens);
    } while (accept(verilog, ".") || (bracketed && (accept(verilog, ",") || accept(verilog, ":"))));
    return !bracketed || expect(verilog, ")");
}

/* "wire signed [7:0]", any part of which may be missing. */
static bool read_shape(struct verilog *verilog, struct signal *shape)
{
    *shape = (struct signal){0};
    if (!accept(verilog, "wire"))
        accept(verilog, "tri");
    shape->is_signed = accept(verilog, "signed");
    shape->is_vector = accept(verilog, "[");
    return !shape->is_vector || (tokens_read_index(&verilog->tokens, &shape->left, verilog->err) &&
                                 expect(verilog, ":") &&
                                 tokens_read_index(&verilog->tokens, &shape->right, verilog->err) &&
                                 expect(verilog, "]"));
}

/* A pin has no nets until its direction is declared. */
static bool add_pin(struct verilog *verilog, const char *name)
{
    GArray *pins = verilog_netlist(verilog)->pins;
    const struct pin pin = {.name = name};
    g_array_append_val(pins, pin);
    return g_hash_table_insert(verilog->pin_numbers, (char *)name, GUINT_TO_POINTER(pins->len)) ||
           refuse_at(verilog->err, verilog->tokens.line, "port '%s' is listed twice", name);
}

static bool direct_pin(struct verilog *verilog, const struct signal *signal, bool is_output)
{
    struct netlist *netlist = verilog_netlist(verilog);
    const unsigned number =
        GPOINTER_TO_UINT(g_hash_table_lookup(verilog->pin_numbers, signal->name));
    if (number == 0)
        return refuse_at(verilog->err, netlist->line, "port '%s' is not in the module's header",
                         signal->name);
    struct pin *pin = &g_array_index(netlist->pins, struct pin, number - 1);
    if (pin->width > 0)
        return refuse_at(verilog->err, netlist->line, "port '%s' is declared twice", pin->name);
    *pin = (struct pin){signal->name, signal->first_net, signal->width, is_output};
    for (uint32_t bit = 0; !is_output && bit < pin->width; bit++)
        if (!netlist_connect(netlist, 2 * (pin->first_net + bit), NET_INPUT, (struct gate){0},
                             verilog->err))
            return false;
    return true;
}

static bool at_direction(const struct verilog *verilog)
{
    return token_is(&verilog->tokens, "input") || token_is(&verilog->tokens, "output");
}

/* "input [3:0] a, b", and in a header also ", output y". */
static bool read_ports(struct verilog *verilog, bool in_header)
{
    struct signal shape = {0};
    bool is_output = false;
    do {
        verilog_netlist(verilog)->line = verilog->tokens.line;
        if (at_direction(verilog)) {
            is_output = token_is(&verilog->tokens, "output");
            tokens_advance(&verilog->tokens);
            if (!read_shape(verilog, &shape))
                return false;
        }
        const struct signal *signal = verilog_declare(verilog, shape);
        if (!signal || (in_header && !add_pin(verilog, signal->name)) ||
            !direct_pin(verilog, signal, is_output))
            return false;
    } while (accept(verilog, ","));
    return true;
}

static bool read_header(struct verilog *verilog)
{
    if (!accept(verilog, "(") || accept(verilog, ")"))
        return expect(verilog, ";");
    if (at_direction(verilog))
        return read_ports(verilog, true) && expect(verilog, ")") && expect(verilog, ";");
    do {
        const char *name = read_name(verilog, "a port's name");
        if (!name || !add_pin(verilog, name))
            return false;
    } while (accept(verilog, ","));
    return expect(verilog, ")") && expect(verilog, ";");
}

static bool read_wires(struct verilog *verilog)
{
    const bool is_1 = accept(verilog, "supply1"), is_supply = is_1 || accept(verilog, "supply0");
    struct signal shape;
    if (!read_shape(verilog, &shape))
        return false;
    do {
        const struct signal *signal = verilog_declare(verilog, shape);
        if (!signal)
            return false;
        if (!is_supply && !accept(verilog, "="))
            continue;
        struct value wire;
        if (!value_of_signal(verilog, signal, &wire) ||
            !(is_supply ? drive(verilog, wire, (struct value){.fill = is_1})
                        : read_source(verilog, wire)))
            return false;
    } while (accept(verilog, ","));
    return true;
}

static bool read_assigns(struct verilog *verilog)
{
    if (!skip_delay(verilog))
        return false;
    do {
        struct value target;
        if (!verilog_read_expression(verilog, &target) || !expect(verilog, "=") ||
            !read_source(verilog, target))
            return false;
    } while (accept(verilog, ","));
    return true;
}

static bool read_terminals(struct verilog *verilog, GArray *terminals)
{
    if (verilog->tokens.kind == TOKEN_NAME) /* of the instance */
        tokens_advance(&verilog->tokens);
    if (!expect(verilog, "("))
        return false;
    do {
        struct value terminal;
        uint32_t constant = 0;
        if (!verilog_read_expression(verilog, &terminal))
            return false;
        if (terminal.width > 1 && !(value_as_number(verilog, terminal, &constant) && constant < 2))
            return refuse_at(verilog->err, verilog->tokens.line,
                             "a gate's terminal must be one bit wide");
        g_array_append_val(terminals, *value_bits(verilog, terminal));
    } while (accept(verilog, ","));
    return expect(verilog, ")") &&
           (terminals->len > 1 ||
            refuse_at(verilog->err, verilog->tokens.line, "a gate needs an output and an input"));
}

/* The output comes first; buf and not may have several before their one input. */
static bool read_gates(struct verilog *verilog, const struct primitive *primitive)
{
    tokens_advance(&verilog->tokens);
    if (!skip_delay(verilog))
        return false;
    do {
        g_autoptr(GArray) terminals = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        if (!read_terminals(verilog, terminals))
            return false;
        uint32_t *nets = &g_array_index(terminals, uint32_t, 0);
        const uint32_t outputs = primitive->single_input ? terminals->len - 1 : 1;
        const uint32_t value = logic_primitive(verilog_netlist(verilog), primitive, nets + outputs,
                                               terminals->len - outputs);
        for (uint32_t k = 0; k < outputs; k++)
            if (!drive_bit(verilog, nets[k], value))
                return false;
    } while (accept(verilog, ","));
    return true;
}

/* "a", ".pin(a)", or either with the a left out. */
static bool read_connection(struct verilog *verilog)
{
    const char *pin = NULL;
    if (accept(verilog, ".")) {
        pin = read_name(verilog, "a port's name");
        if (!pin || !expect(verilog, "("))
            return false;
    }
    struct value value = {0};
    const bool is_open = token_is(&verilog->tokens, ")") || token_is(&verilog->tokens, ",");
    if (!is_open && !verilog_read_expression(verilog, &value))
        return false;
    module_connect(verilog->module, pin, is_open ? NULL : value_bits(verilog, value), value.width);
    return !pin || expect(verilog, ")");
}

static bool read_instances(struct verilog *verilog)
{
    const char *module = read_name(verilog, "a module's name");
    do {
        module_add_instance(verilog->module, module);
        if (verilog->tokens.kind == TOKEN_NAME)
            tokens_advance(&verilog->tokens);
        if (!expect(verilog, "("))
            return false;
        for (bool more = !token_is(&verilog->tokens, ")"); more; more = accept(verilog, ","))
            if (!read_connection(verilog))
                return false;
        if (!expect(verilog, ")"))
            return false;
    } while (accept(verilog, ","));
    return true;
}

static bool read_statement(struct verilog *verilog)
{
    static const char *const wire_kinds[] = {"wire", "tri", "supply0", "supply1", NULL};
    struct tokens *tokens = &verilog->tokens;
    verilog_netlist(verilog)->line = tokens->line;
    g_array_set_size(verilog->bits, 0);
    if (tokens->kind == TOKEN_NAME)
        return read_instances(verilog);
    if (accept(verilog, "assign"))
        return read_assigns(verilog);
    if (at_direction(verilog))
        return read_ports(verilog, false);
    if (g_strv_contains(wire_kinds, tokens->text->str))
        return read_wires(verilog);
    const struct primitive *primitive = primitive_named(tokens->text->str);
    if (primitive)
        return read_gates(verilog, primitive);
    return token_is(tokens, ";") ||
           refuse_token(tokens, "a declaration, an assign, a gate or 'endmodule'", verilog->err);
}

static bool check_pins(const struct verilog *verilog)
{
    const GArray *pins = verilog_netlist(verilog)->pins;
    for (unsigned p = 0; p < pins->len; p++)
        if (g_array_index(pins, struct pin, p).width == 0)
            return refuse_at(verilog->err, verilog->module->line,
                             "port '%s' is declared neither input nor output",
                             g_array_index(pins, struct pin, p).name);
    return true;
}

static bool read_module(struct verilog *verilog)
{
    struct tokens *tokens = &verilog->tokens;
    const bool marked_top = tokens->after_top;
    if (!expect(verilog, "module"))
        return false;
    if (tokens->kind != TOKEN_NAME)
        return refuse_token(tokens, "the module's name", verilog->err);
    verilog->module =
        hierarchy_add(&verilog->hierarchy, tokens->text->str, tokens->line, verilog->err);
    if (!verilog->module)
        return false;
    verilog->module->marked_top = marked_top;
    g_hash_table_remove_all(verilog->signals);
    g_hash_table_remove_all(verilog->pin_numbers);
    tokens_advance(tokens);
    if (!read_header(verilog))
        return false;
    while (!accept(verilog, "endmodule"))
        if (!read_statement(verilog) || !expect(verilog, ";"))
            return false;
    return check_pins(verilog);
}

static bool read_modules(struct verilog *verilog, const char *path)
{
    bool ok = true;
    do
        ok = read_module(verilog);
    while (ok && verilog->tokens.kind != TOKEN_END);
    if (ok && hierarchy_link(&verilog->hierarchy, verilog->err))
        return true;
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *advice =
        g_strdup_printf(". Only structural, combinational Verilog is read; convert other Verilog "
                        "with: yosys -p 'synth -flatten -auto-top' -o circuit.blif %s",
                        quoted);
    g_strlcat(verilog->err->message, advice, sizeof verilog->err->message);
    return false;
}

/* The top module is one that no other uses. Libraries leave unused cells in a file, so of several
 * it is the one marked as top, else the one named like the file, else the one with instances. */
static int rank_as_top(const struct module *module, const char *stem)
{
    if (module->is_used)
        return 0;
    if (module->marked_top)
        return 4;
    return g_str_equal(module->name, stem) ? 3 : 1 + (module->instances->len > 0);
}

static struct module *find_top(const struct hierarchy *hierarchy, const char *path,
                               struct error *err)
{
    g_autofree char *stem = identifier_from_path(path);
    struct module *best = hierarchy->modules->pdata[0], *rival = NULL;
    int best_rank = 0;
    for (unsigned m = 0; m < hierarchy->modules->len; m++) {
        struct module *module = hierarchy->modules->pdata[m];
        const int rank = rank_as_top(module, stem);
        if (rank > best_rank) {
            best = module;
            best_rank = rank;
            rival = NULL;
        } else if (rank > 0 && rank == best_rank) {
            rival = module;
        }
    }
    if (rival)
        refuse_at(err, rival->line,
                  "both '%s' and '%s' could be the top module; put (* top *) before the right one",
                  best->name, rival->name);
    return rival ? NULL : best;
}

bool read_verilog(struct design *design, struct text *text, const struct read_options *options,
                  struct error *err)
{
    (void)options;
    g_autoptr(GHashTable) signals = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) pin_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) bits = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    struct verilog verilog = {.tokens = tokens_new(text->bytes),
                              .hierarchy = hierarchy_new(),
                              .signals = signals,
                              .pin_numbers = pin_numbers,
                              .bits = bits,
                              .bits_allowed = BITS_IN_ANY_FILE + BITS_FOR_A_BYTE * text->size,
                              .err = err};
    struct module *top =
        read_modules(&verilog, text->name) ? find_top(&verilog.hierarchy, text->name, err) : NULL;
    design->has_circuit = top && hierarchy_flatten(&verilog.hierarchy, top, err) &&
                          netlist_to_circuit(&top->netlist, &design->circuit, err);
    tokens_free(&verilog.tokens);
    hierarchy_free(&verilog.hierarchy);
    return design->has_circuit;
}
