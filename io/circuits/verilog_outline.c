#include "io/circuits/verilog_outline.h"

#include "io/circuits/flip_flops.h"
#include "io/circuits/logic.h"
#include "io/circuits/verilog_properties.h"
#include "io/circuits/verilog_words.h"

#include <string.h>

/* In place of an instance's number of copies: with no name, it looks like the call of a task. */
enum { MAYBE_A_CALL = 0 };

struct scan {
    struct outline *outline;
    struct tokens tokens;
    GString *previous; /* the token before, if a keyword or a symbol; else empty */
    struct module *module;
    bool has_logic, in_instance;
};

static void advance(struct scan *scan)
{
    const struct tokens *tokens = &scan->tokens;
    const bool is_sign = tokens->kind == TOKEN_KEYWORD || tokens->kind == TOKEN_SYMBOL;
    g_string_assign(scan->previous, is_sign ? tokens->text->str : "");
    scan->outline->has_includes |= token_is(tokens, "`include");
    scan->outline->has_switches |=
        token_is(tokens, "`ifdef") || token_is(tokens, "`ifndef") || token_is(tokens, "generate");
    tokens_advance(&scan->tokens);
}

static bool comes_after(const struct scan *scan, const char *const *signs)
{
    return g_strv_contains(signs, scan->previous->str);
}

/* The next token's first character, without the cost of cutting it. */
static char next_character(const struct tokens *tokens)
{
    return tokens->rest[strspn(tokens->rest, " \t\n\f")];
}

static bool is_later_keyword_token(const struct tokens *tokens)
{
    return *tokens->start != '\\' && is_later_keyword(tokens->text->str);
}

/* Whether the name is that of a cell, as in "cell #(", "cell u (", "cell u[1:0] (" or "; cell (".
 */
static bool starts_instance(const struct scan *scan)
{
    static const char *const declarers[] = {"function", "automatic", "task", "@", "$", NULL};
    const char following = next_character(&scan->tokens);
    if (following == '(' || following == '#')
        return (following == '#' || g_str_equal(scan->previous->str, ";")) &&
               !g_str_equal(scan->previous->str, "@") && !is_later_keyword_token(&scan->tokens);
    if (!(g_ascii_isalpha(following) || following == '_' || following == '\\') ||
        comes_after(scan, declarers))
        return false;
    struct tokens next = tokens_peek(&scan->tokens);
    const char *rest = next.rest + strspn(next.rest, " \t\n\f");
    if (*rest == '[') {
        rest += strcspn(rest, "];");
        rest += strspn(rest, "] \t\n\f");
    }
    const bool found = next.kind == TOKEN_NAME && *rest == '(' && !is_later_keyword_token(&next);
    tokens_free(&next);
    return found;
}

static void note_name(struct scan *scan)
{
    static const char *const before_names[] = {"input",   "output", "wire", "reg",
                                               "integer", "]",      ",",    NULL};
    const struct tokens *tokens = &scan->tokens;
    const char *name = tokens->text->str;
    if (token_is_name(tokens, "always_ff") || token_is_name(tokens, "always_latch")) {
        scan->module->is_clocked = true;
    } else if (scan->in_instance) {
        return;
    } else if (starts_instance(scan)) {
        scan->module->netlist.line = tokens->line;
        module_add_instance(scan->module, name, next_character(tokens) == '(' ? MAYBE_A_CALL : 1);
        scan->in_instance = true;
    } else if (comes_after(scan, before_names) && strchr(",;)=", next_character(tokens))) {
        scan->outline->is_plain_verilog |= is_later_keyword_token(tokens);
    }
}

static bool is_gate_of_two(const struct tokens *tokens)
{
    const struct primitive *primitive =
        tokens->kind == TOKEN_KEYWORD ? primitive_named(tokens->text->str) : NULL;
    return primitive && !primitive->single_input;
}

static void note_sign(struct scan *scan, bool is_primitive)
{
    const struct tokens *tokens = &scan->tokens;
    scan->has_logic = scan->has_logic || token_is(tokens, "=") || is_gate_of_two(tokens);
    scan->in_instance &= !token_is(tokens, ";");
    if (token_is(tokens, "posedge") || token_is(tokens, "negedge") ||
        (is_primitive && token_is(tokens, "reg")))
        scan->module->is_clocked = true;
    if (!is_primitive && (token_is(tokens, "output") || token_is(tokens, "inout")))
        scan->module->kind = MODULE_DESIGN; /* a test bench has none */
    if (token_is(tokens, "specify"))        /* timing checks name edges too */
        while (tokens->kind != TOKEN_END && !token_is(tokens, "endspecify"))
            advance(scan);
}

static bool at_module(const struct tokens *tokens)
{
    return token_is(tokens, "module") || token_is(tokens, "macromodule") ||
           token_is(tokens, "primitive");
}

/* Under `ifdef a module may come twice. Such a file is refused later, with advice. */
static struct module *add_module(struct scan *scan, struct token_place place, struct error *err)
{
    struct outline *outline = scan->outline;
    const char *name = scan->tokens.text->str;
    struct module *earlier = g_hash_table_lookup(outline->hierarchy.modules_by_name, name);
    if (earlier && outline->has_switches && outline->stray.start)
        return earlier;
    g_array_append_val(outline->places, place);
    return hierarchy_add(&outline->hierarchy, name, scan->tokens.line, err);
}

/* A black box, or a flip-flop that needs no other module, is not read but passed on as text. */
static void keep_if_opaque(const struct scan *scan, const char *start, const char *end)
{
    struct module *module = scan->module;
    const bool is_leaf = module->instances->len == 0;
    /* An empty shell or a net of transistors says what it is only by its name. */
    module->is_clocked |= !scan->has_logic && is_leaf && names_flip_flop(module->name);
    if (end && is_leaf && (module->marked_blackbox || module->is_clocked)) {
        g_autofree char *text = g_strndup(start, (size_t)(end - start));
        module->definition = netlist_keep(&module->netlist, text);
    }
    if (module->marked_blackbox)
        module->kind = MODULE_PART;
}

static bool scan_module(struct scan *scan, struct error *err)
{
    struct tokens *tokens = &scan->tokens;
    const struct token_place place = {tokens->start, tokens->line};
    const char *attributes = tokens->attributes, *end = NULL;
    const bool marked_top = tokens->after_top, is_primitive = token_is(tokens, "primitive");
    advance(scan);
    if (tokens->kind != TOKEN_NAME)
        return refuse_token(tokens, "the module's name", err);
    struct module *module = add_module(scan, place, err);
    if (!module)
        return false;
    scan->outline->is_plain_verilog |= is_later_keyword_token(tokens);
    module->kind = MODULE_PART;
    module->marked_top = marked_top;
    module->marked_blackbox = has_attribute(attributes, "blackbox");
    *scan = (struct scan){scan->outline, *tokens, scan->previous, .module = module};
    const char *closer = is_primitive ? "endprimitive" : "endmodule";
    for (advance(scan); tokens->kind != TOKEN_END && !at_module(tokens); advance(scan)) {
        if (token_is(tokens, closer)) {
            end = tokens->rest;
            tokens_advance(tokens);
            break;
        }
        if (tokens->kind == TOKEN_NAME)
            note_name(scan);
        else
            note_sign(scan, is_primitive);
    }
    if (tokens_accept(tokens, ":")) /* SystemVerilog repeats the name */
        advance(scan);
    keep_if_opaque(scan, attributes ? attributes : place.start, end);
    return true;
}

static void excuse_calls(const struct hierarchy *hierarchy)
{
    for (unsigned m = 0; m < hierarchy->modules->len; m++) {
        const struct module *module = hierarchy->modules->pdata[m];
        for (uint32_t k = 0; k < module->instances->len; k++) {
            const struct instance *instance = instance_at(module, k);
            if (instance->copies == MAYBE_A_CALL && instance->module->kind == MODULE_MISSING)
                instance->module->kind = MODULE_PART;
        }
    }
}

bool outline_read(struct outline *outline, const char *source, struct error *err)
{
    *outline = (struct outline){.hierarchy = hierarchy_new(),
                                .places = g_array_new(FALSE, FALSE, sizeof(struct token_place))};
    g_autoptr(GString) previous = g_string_new(NULL);
    struct scan scan = {outline, tokens_new(source), .previous = previous};
    bool ok = true;
    while (ok && scan.tokens.kind != TOKEN_END) {
        if (at_module(&scan.tokens)) {
            ok = scan_module(&scan, err);
            continue;
        }
        if (!outline->stray.start)
            outline->stray = (struct token_place){scan.tokens.start, scan.tokens.line};
        advance(&scan);
    }
    if (ok && outline->places->len == 0) {
        if (outline->stray.start)
            tokens_return_to(&scan.tokens, outline->stray);
        ok = refuse_token(&scan.tokens, "'module'", err);
    }
    hierarchy_link(&outline->hierarchy);
    excuse_calls(&outline->hierarchy);
    tokens_free(&scan.tokens);
    return ok;
}

void outline_free(struct outline *outline)
{
    hierarchy_free(&outline->hierarchy);
    g_array_unref(outline->places);
}

bool outline_find(const struct outline *outline, const char *module, struct token_place *place)
{
    const struct module *found = g_hash_table_lookup(outline->hierarchy.modules_by_name, module);
    if (!found || found->number >= outline->places->len)
        return false;
    *place = g_array_index(outline->places, struct token_place, found->number);
    return true;
}
