#include "io/circuits/verilog_tokens.h"

#include "core/memory.h"
#include "io/circuits/verilog_words.h"

#include <string.h>

static void move_to(struct tokens *tokens, const char *end)
{
    for (; tokens->rest < end; tokens->rest++)
        tokens->rest_line += *tokens->rest == '\n';
}

static bool starts_with(const char *text, const char *prefix)
{
    while (*prefix && *text == *prefix)
        text++, prefix++;
    return !*prefix;
}

/* Up to the closing quote of the string that starts at `quote`, or else to the end of its line. */
static size_t string_length(const char *quote)
{
    const char *c = quote + 1;
    while (*c && *c != '"' && *c != '\n')
        c += c[0] == '\\' && c[1] ? 2 : 1;
    return (size_t)(c - quote) + (*c == '"');
}

static void mark_undecoded(char *start, const char *end)
{
    for (const char *bad; !g_utf8_validate(start, end - start, &bad);) {
        start += bad - start;
        *start = UNDECODED_BYTE;
    }
}

void blank_verilog_comments(struct text *text)
{
    for (char *c = text->bytes; *(c += strcspn(c, "/\"\\"));) {
        char *end = c + 1;
        if (*c == '\\') { /* an escaped name may hold anything but a blank */
            end = c + strcspn(c, " \t\n\f");
        } else if (*c == '"') {
            end = c + string_length(c);
            mark_undecoded(c, end);
        } else if (c[1] == '/') {
            end = text_line_end(text, c);
            blank_out(c, end);
        } else if (c[1] == '*') {
            char *last = text->bytes + text->size;
            char *close = memmem(c + 2, (size_t)(last - c - 2), "*/", 2);
            end = close ? close + 2 : last;
            blank_out(close ? c : c + 2, end); /* an unclosed one is left to be refused */
        }
        c = end;
    }
}

/* NULL if it is never closed. */
static const char *end_of_attribute(const char *text)
{
    for (text += 2; *(text += strcspn(text, "*\""));) {
        if (starts_with(text, "*)"))
            return text + 2;
        text += *text == '"' ? string_length(text) : 1;
    }
    return NULL;
}

static bool is_top_attribute(const char *attribute)
{
    const char *name = attribute + 2;
    while (g_ascii_isspace(*name))
        name++;
    return starts_with(name, "top") && verilog_identifier_length(name) == strlen("top");
}

static const char *end_of_directive(const char *text)
{
    static const char *const harmless[] = {"`timescale", "`default_nettype", "`celldefine",
                                           "`endcelldefine", "`resetall"};
    for (size_t k = 0; k < COUNT_OF(harmless); k++)
        if (starts_with(text, harmless[k]))
            return strchrnul(text, '\n');
    return NULL;
}

/* The end of the blank, attribute or directive at `text`; NULL if there is none. */
static const char *end_of_filler(const char *text)
{
    if (g_ascii_isspace(*text))
        return text + 1;
    if (starts_with(text, "(*") && text[2 + strspn(text + 2, " \t")] != ')')
        return end_of_attribute(text);
    return *text == '`' ? end_of_directive(text) : NULL;
}

static const char *take_based(GString *token, const char *text)
{
    if (g_ascii_tolower(*text) == 's')
        g_string_append_c(token, g_ascii_tolower(*text++));
    if (g_ascii_isalnum(*text))
        g_string_append_c(token, g_ascii_tolower(*text++));
    while (*text == ' ' || *text == '\t')
        text++;
    for (; g_ascii_isalnum(*text) || *text == '_' || *text == '?'; text++)
        if (*text != '_')
            g_string_append_c(token, g_ascii_tolower(*text));
    return text;
}

static size_t symbol_length(const char *text)
{
    static const char *const pairs[] = {
        "~^", "^~", "~&", "~|", "&&", "||", "==", "!=", ">>", "<<", "<=", ">=", "/*", "(*"};
    for (size_t k = 0; k < COUNT_OF(pairs); k++)
        if (starts_with(text, pairs[k]))
            return 2;
    if (*text == '`')
        return 1 + verilog_identifier_length(text + 1);
    return (size_t)(g_utf8_next_char(text) - text);
}

static const char *take_token(struct tokens *tokens, const char *text)
{
    size_t length = verilog_identifier_length(text);
    if (length > 0) {
        g_string_append_len(tokens->text, text, (gssize)length);
        tokens->kind = is_verilog_keyword(tokens->text->str) ? TOKEN_KEYWORD : TOKEN_NAME;
        return text + length;
    }
    if (*text == '"') {
        tokens->kind = TOKEN_STRING;
        length = string_length(text);
        g_string_append_len(tokens->text, text, (gssize)length);
        return text + length;
    }
    if (*text == '\'') {
        tokens->kind = TOKEN_BASED;
        return take_based(tokens->text, text + 1);
    }
    if (*text == '\\' && text[1] && !g_ascii_isspace(text[1])) {
        tokens->kind = TOKEN_NAME;
        for (text++; *text && !g_ascii_isspace(*text); text++)
            g_string_append_c(tokens->text, *text);
        return text;
    }
    if (g_ascii_isdigit(*text)) {
        tokens->kind = TOKEN_NUMBER;
        for (; g_ascii_isdigit(*text) || *text == '_'; text++)
            g_string_append_len(tokens->text, text, *text != '_');
        return text;
    }
    tokens->kind = *text ? TOKEN_SYMBOL : TOKEN_END;
    length = *text ? symbol_length(text) : 0;
    g_string_append_len(tokens->text, text, (gssize)length);
    return text + length;
}

void tokens_advance(struct tokens *tokens)
{
    tokens->after_top = false;
    tokens->attributes = NULL;
    for (const char *end; (end = end_of_filler(tokens->rest)); move_to(tokens, end)) {
        tokens->after_top |= *tokens->rest == '(' && is_top_attribute(tokens->rest);
        if (*tokens->rest == '(' && !tokens->attributes)
            tokens->attributes = tokens->rest;
    }
    g_string_truncate(tokens->text, 0);
    if (*tokens->rest)
        tokens->line = tokens->rest_line;
    tokens->start = tokens->rest;
    move_to(tokens, take_token(tokens, tokens->rest));
}

struct tokens tokens_new(const char *source)
{
    struct tokens tokens = {.text = g_string_new(NULL), .line = 1, .rest = source, .rest_line = 1};
    tokens_advance(&tokens);
    return tokens;
}

void tokens_return_to(struct tokens *tokens, struct token_place place)
{
    tokens->rest = place.start;
    tokens->rest_line = place.line;
    tokens_advance(tokens);
}

struct tokens tokens_peek(const struct tokens *tokens)
{
    struct tokens next = *tokens;
    next.text = g_string_new(NULL);
    tokens_advance(&next);
    return next;
}

void tokens_free(struct tokens *tokens)
{
    g_string_free(tokens->text, TRUE);
}

bool token_is(const struct tokens *tokens, const char *text)
{
    return (tokens->kind == TOKEN_KEYWORD || tokens->kind == TOKEN_SYMBOL) &&
           tokens->text->str[0] == text[0] && g_str_equal(tokens->text->str, text);
}

bool token_is_name(const struct tokens *tokens, const char *name)
{
    return tokens->kind == TOKEN_NAME && *tokens->start != '\\' &&
           g_str_equal(tokens->text->str, name);
}

bool tokens_accept(struct tokens *tokens, const char *text)
{
    const bool found = token_is(tokens, text);
    if (found)
        tokens_advance(tokens);
    return found;
}

bool tokens_expect(struct tokens *tokens, const char *text, struct error *err)
{
    if (tokens_accept(tokens, text))
        return true;
    g_autofree char *quoted = g_strdup_printf("'%s'", text);
    return refuse_token(tokens, quoted, err);
}

bool tokens_read_index(struct tokens *tokens, int32_t *index, struct error *err)
{
    const bool negative = tokens_accept(tokens, "-");
    guint64 magnitude = 0;
    if (tokens->kind != TOKEN_NUMBER)
        return refuse_token(tokens, "a number", err);
    if (!g_ascii_string_to_unsigned(tokens->text->str, 10, 0, INT32_MAX / 2, &magnitude, NULL))
        return refuse_at(err, tokens->line, "the index %.60s is too large", tokens->text->str);
    *index = negative ? -(int32_t)magnitude : (int32_t)magnitude;
    tokens_advance(tokens);
    return true;
}

bool refuse_token(const struct tokens *tokens, const char *expected, struct error *err)
{
    if (tokens->kind == TOKEN_END)
        return refuse_at(err, tokens->line, "the file ends where %s is expected", expected);
    if (token_is(tokens, "/*") || token_is(tokens, "(*"))
        return refuse_at(err, tokens->line, "'%s' is never closed", tokens->text->str);
    if (token_is(tokens, "reg") || token_is(tokens, "always") ||
        token_is_name(tokens, "always_comb"))
        return refuse_at(err, tokens->line, "'%s' is behavioural code (reg, always)",
                         tokens->text->str);
    return refuse_at(err, tokens->line, "expected %s, not '%.60s'", expected, tokens->text->str);
}
