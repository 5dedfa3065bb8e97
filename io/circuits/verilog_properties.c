#include "io/circuits/verilog_properties.h"

#include "io/circuits/property_values.h"

#include <string.h>

/* Walks the names and values of a run of attributes. */
struct attributes {
    struct tokens tokens;
    GString *name, *value;
};

static bool opens(const struct tokens *tokens)
{
    return token_is(tokens, "(") || token_is(tokens, "{");
}

static bool closes(const struct tokens *tokens)
{
    return token_is(tokens, ")") || token_is(tokens, "}");
}

static bool at_attribute_end(const struct tokens *tokens)
{
    return token_is(tokens, "*") && *tokens->rest == ')';
}

/* The text up to the next comma or closing bracket of this level, on one line. */
static void take_value(struct tokens *tokens, GString *value)
{
    const char *start = tokens->start, *end = start;
    for (size_t depth = 0;
         tokens->kind != TOKEN_END && !token_is(tokens, ";") && !at_attribute_end(tokens);
         tokens_advance(tokens)) {
        if (depth == 0 && (closes(tokens) || token_is(tokens, ",")))
            break;
        depth += opens(tokens);
        depth -= closes(tokens);
        end = tokens->rest;
    }
    g_string_append_len(g_string_truncate(value, 0), start, end - start);
    g_strdelimit(value->str, "\n", ' ');
}

static struct attributes attributes_new(const char *text)
{
    return (struct attributes){tokens_new(text ? text + strlen("(*") : ""), g_string_new(NULL),
                               g_string_new(NULL)};
}

static void attributes_free(struct attributes *attributes)
{
    tokens_free(&attributes->tokens);
    g_string_free(attributes->name, TRUE);
    g_string_free(attributes->value, TRUE);
}

static bool next_attribute(struct attributes *attributes)
{
    struct tokens *tokens = &attributes->tokens;
    if (at_attribute_end(tokens)) {
        const char *next = tokens->rest + 1 + strspn(tokens->rest + 1, " \t\n\f");
        if (strncmp(next, "(*", 2) != 0)
            return false;
        tokens_return_to(tokens, (struct token_place){next + 2, 1});
    }
    if (tokens->kind != TOKEN_NAME && tokens->kind != TOKEN_KEYWORD)
        return false;
    g_string_assign(attributes->name, tokens->text->str);
    g_string_truncate(attributes->value, 0);
    tokens_advance(tokens);
    if (tokens_accept(tokens, "="))
        take_value(tokens, attributes->value);
    tokens_accept(tokens, ",");
    return true;
}

/* NULL if there is no such attribute; g_free it. */
static char *attribute_value(const char *text, const char *name)
{
    if (!text)
        return NULL;
    struct attributes attributes = attributes_new(text);
    char *value = NULL;
    while (!value && next_attribute(&attributes))
        if (g_str_equal(attributes.name->str, name))
            value = g_strdup(attributes.value->str);
    attributes_free(&attributes);
    return value;
}

bool has_attribute(const char *attributes, const char *name)
{
    g_autofree char *value = attribute_value(attributes, name);
    return value && !g_str_equal(value, "0");
}

void verilog_keep_attributes(struct verilog *verilog, const char *attributes)
{
    if (!attributes)
        return;
    struct attributes each = attributes_new(attributes);
    while (next_attribute(&each))
        if (!strchr(each.value->str, UNDECODED_BYTE))
            module_add_property(verilog->module, each.name->str, each.value->str, false);
    attributes_free(&each);
}

/* "8" or ".WIDTH(8)". */
static bool read_parameter(struct verilog *verilog)
{
    struct tokens *tokens = &verilog->tokens;
    g_autofree char *name = NULL;
    g_autoptr(GString) value = g_string_new(NULL);
    if (tokens_accept(tokens, ".")) {
        if (tokens->kind != TOKEN_NAME)
            return refuse_token(tokens, "a parameter's name", verilog->err);
        name = g_strdup(tokens->text->str);
        tokens_advance(tokens);
        if (!tokens_expect(tokens, "(", verilog->err))
            return false;
    }
    take_value(tokens, value);
    if (strchr(value->str, UNDECODED_BYTE) || strchr(value->str, '`') != NULL)
        return refuse_at(verilog->err, tokens->line,
                         "a parameter's value must be UTF-8, and hold no macro");
    module_add_property(verilog->module, name ? name : "", value->str, true);
    return !name || tokens_expect(tokens, ")", verilog->err);
}

bool verilog_read_parameters(struct verilog *verilog)
{
    struct tokens *tokens = &verilog->tokens;
    if (!tokens_accept(tokens, "#"))
        return true;
    if (!tokens_expect(tokens, "(", verilog->err))
        return false;
    for (bool more = !token_is(tokens, ")"); more; more = tokens_accept(tokens, ","))
        if (!read_parameter(verilog))
            return false;
    return tokens_expect(tokens, ")", verilog->err);
}

bool verilog_set_initial(struct verilog *verilog, const char *attributes,
                         const struct signal *signal)
{
    g_autofree char *value = attribute_value(attributes, "init");
    if (!value)
        return true;
    g_autofree char *bits = bits_of_verilog_constant(value);
    if (!bits)
        return refuse_at(verilog->err, verilog->tokens.line,
                         "the init of '%s' must be a constant such as 1'b0 or 8'hff", signal->name);
    const size_t length = strlen(bits);
    for (uint32_t bit = 0; bit < MIN(signal->width, length); bit++)
        if (g_ascii_isdigit(bits[length - 1 - bit]))
            netlist_net(verilog_netlist(verilog), 2 * (signal->first_net + bit))->initial =
                bits[length - 1 - bit];
    return true;
}
