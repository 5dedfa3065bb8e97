#include "io/circuits/verilog_module.h"

#include "io/circuits/logic.h"
#include "io/circuits/verilog_expression.h"
#include "io/circuits/verilog_operands.h"
#include "io/circuits/verilog_properties.h"

#include <string.h>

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
    return verilog_read_low_bits(verilog, target.width, &source) && drive(verilog, target, source);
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

/* SystemVerilog's type, which in plain Verilog may be the name of a net or a module. */
static bool at_logic_type(const struct verilog *verilog)
{
    if (!token_is_name(&verilog->tokens, "logic") && !token_is_name(&verilog->tokens, "bit"))
        return false;
    struct tokens next = tokens_peek(&verilog->tokens);
    const bool named = next.kind == TOKEN_NAME;
    if (named)
        tokens_advance(&next);
    const bool is_type =
        named ? !token_is(&next, "(") : token_is(&next, "[") || token_is(&next, "signed");
    tokens_free(&next);
    return is_type;
}

/* "[7:0]", if it is there. */
static bool read_range(struct verilog *verilog, struct signal *shape)
{
    shape->is_vector = accept(verilog, "[");
    return !shape->is_vector || (tokens_read_index(&verilog->tokens, &shape->left, verilog->err) &&
                                 expect(verilog, ":") &&
                                 tokens_read_index(&verilog->tokens, &shape->right, verilog->err) &&
                                 expect(verilog, "]"));
}

/* "wire logic signed [7:0]", any part of which may be missing. */
static bool read_shape(struct verilog *verilog, struct signal *shape)
{
    *shape = (struct signal){0};
    if (!accept(verilog, "wire"))
        accept(verilog, "tri");
    if (at_logic_type(verilog))
        tokens_advance(&verilog->tokens);
    shape->is_signed = accept(verilog, "signed");
    return read_range(verilog, shape);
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
    *pin =
        (struct pin){signal->name, signal->first_net, signal->width, is_output, signal->is_signed};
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
    const char *attributes = NULL;
    do {
        verilog_netlist(verilog)->line = verilog->tokens.line;
        if (at_direction(verilog)) {
            is_output = token_is(&verilog->tokens, "output");
            attributes = verilog->tokens.attributes;
            tokens_advance(&verilog->tokens);
            if (!read_shape(verilog, &shape))
                return false;
        }
        const struct signal *signal = verilog_declare(verilog, shape);
        if (!signal || (in_header && !add_pin(verilog, signal->name)) ||
            !direct_pin(verilog, signal, is_output) ||
            !verilog_set_initial(verilog, attributes, signal))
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
    const char *attributes = verilog->tokens.attributes;
    const bool is_1 = accept(verilog, "supply1"), is_supply = is_1 || accept(verilog, "supply0");
    const bool is_variable = at_logic_type(verilog);
    struct signal shape;
    if (!read_shape(verilog, &shape))
        return false;
    do {
        const struct signal *signal = verilog_declare(verilog, shape);
        if (!signal || !verilog_set_initial(verilog, attributes, signal))
            return false;
        if (is_variable && token_is(&verilog->tokens, "="))
            return refuse_at(verilog->err, verilog->tokens.line,
                             "this gives '%s' only a first value; use assign, or declare a wire",
                             signal->name);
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

/* The instance's name, if it has one, and the "(". "row[3:0]" makes four copies. */
static bool read_instance_name(struct verilog *verilog, struct signal *range)
{
    *range = (struct signal){0};
    if (verilog->tokens.kind == TOKEN_NAME) {
        range->name = read_name(verilog, "the instance's name");
        if (!read_range(verilog, range))
            return false;
    }
    range->width = (uint32_t)abs(range->left - range->right) + 1;
    return expect(verilog, "(");
}

/* A terminal has a bit for each copy of the gate, or one bit for all of them. */
static bool read_terminals(struct verilog *verilog, GArray *terminals, uint32_t copies)
{
    do {
        struct value terminal;
        uint32_t constant = 0;
        if (!verilog_read_expression(verilog, &terminal) || !verilog_spend_bits(verilog, copies))
            return false;
        if (terminal.width != copies && value_as_number(verilog, terminal, &constant) &&
            constant < 2)
            terminal.width = 1;
        if (terminal.width != 1 && terminal.width != copies)
            return refuse_at(verilog->err, verilog->tokens.line,
                             "a gate's terminal must be one bit wide%s",
                             copies > 1 ? ", or as wide as the array of gates" : "");
        g_array_append_val(terminals, terminal);
    } while (accept(verilog, ","));
    return expect(verilog, ")") &&
           (terminals->len > 1 ||
            refuse_at(verilog->err, verilog->tokens.line, "a gate needs an output and an input"));
}

/* The output comes first; buf and not may have several before their one input. */
static bool build_gate(struct verilog *verilog, const struct primitive *primitive,
                       const GArray *terminals, uint32_t copy)
{
    g_autofree uint32_t *nets = g_new0(uint32_t, terminals->len);
    for (uint32_t k = 0; k < terminals->len; k++) {
        const struct value terminal = g_array_index(terminals, struct value, k);
        nets[k] = value_bits(verilog, terminal)[terminal.width > 1 ? copy : 0];
    }
    const uint32_t outputs = primitive->single_input ? terminals->len - 1 : 1;
    const uint32_t value = logic_primitive(verilog_netlist(verilog), primitive, nets + outputs,
                                           terminals->len - outputs);
    for (uint32_t k = 0; k < outputs; k++)
        if (!drive_bit(verilog, nets[k], value))
            return false;
    return true;
}

static bool read_gates(struct verilog *verilog, const struct primitive *primitive)
{
    tokens_advance(&verilog->tokens);
    if (!skip_delay(verilog))
        return false;
    do {
        g_autoptr(GArray) terminals = g_array_new(FALSE, FALSE, sizeof(struct value));
        struct signal range;
        if (!read_instance_name(verilog, &range) ||
            !read_terminals(verilog, terminals, range.width))
            return false;
        for (uint32_t copy = 0; copy < range.width; copy++)
            if (!build_gate(verilog, primitive, terminals, copy))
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
    const uint32_t first_property = verilog->module->properties->len;
    verilog_keep_attributes(verilog, verilog->tokens.attributes);
    const char *module = read_name(verilog, "a module's name");
    if (!verilog_read_parameters(verilog))
        return false;
    do {
        struct signal range;
        if (!read_instance_name(verilog, &range))
            return false;
        struct instance *instance = module_add_instance(verilog->module, module, range.width);
        instance->name = range.name;
        instance->first_index = range.right;
        instance->index_step = range.left < range.right ? -1 : 1;
        instance->first_property = first_property;
        instance->num_properties = verilog->module->properties->len - first_property;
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
    if (at_logic_type(verilog))
        return read_wires(verilog);
    if (tokens->kind == TOKEN_NAME && !token_is_name(tokens, "always_comb"))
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

static bool skip_timing(struct verilog *verilog)
{
    if (!accept(verilog, "specify"))
        return false;
    while (verilog->tokens.kind != TOKEN_END && !accept(verilog, "endspecify"))
        tokens_advance(&verilog->tokens);
    return true;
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

bool verilog_read_module(struct verilog *verilog)
{
    struct tokens *tokens = &verilog->tokens;
    if (!expect(verilog, "module"))
        return false;
    verilog->module =
        hierarchy_add(&verilog->hierarchy, tokens->text->str, tokens->line, verilog->err);
    if (!verilog->module)
        return false;
    g_hash_table_remove_all(verilog->signals);
    g_hash_table_remove_all(verilog->pin_numbers);
    tokens_advance(tokens);
    if (!read_header(verilog))
        return false;
    while (!accept(verilog, "endmodule"))
        if (!skip_timing(verilog) && (!read_statement(verilog) || !expect(verilog, ";")))
            return false;
    return check_pins(verilog);
}
