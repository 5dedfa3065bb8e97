#include "io/library/formula.h"

#include "core/truth_words.h"

#include <string.h>

enum { MAX_BRACKETS = 64, MAX_NAMES = 256, NUM_LEVELS = 3 };

#define BLANKS " \t\n\f"
#define AFTER_OPERAND "')*&+|^"

struct parser {
    const char *at;
    const char *levels; /* the operators, the loosest first */
    GPtrArray *names;
    unsigned brackets;
    bool failed;
};

static bool accept(struct parser *parser, const char *symbols)
{
    parser->at += strspn(parser->at, BLANKS);
    const bool found = *parser->at && strchr(symbols, *parser->at);
    parser->at += found;
    return found;
}

static bool accept_operator(struct parser *parser, char symbol)
{
    if (symbol != '&')
        return accept(parser, symbol == '|' ? "|+" : "^");
    /* Two operands side by side are an AND too. strchr also finds the text's end. */
    return accept(parser, "&*") || !strchr(AFTER_OPERAND, *parser->at);
}

static uint64_t read_name(struct parser *parser)
{
    const size_t length = strcspn(parser->at, BLANKS AFTER_OPERAND "(!");
    g_autofree char *name = g_strndup(parser->at, length);
    parser->at += length;
    parser->failed |= length == 0 || parser->names->len > MAX_NAMES;
    if (parser->failed || g_str_equal(name, "0") || g_str_equal(name, "CONST0"))
        return 0;
    if (g_str_equal(name, "1") || g_str_equal(name, "CONST1"))
        return UINT64_MAX;
    guint input = 0;
    if (!g_ptr_array_find_with_equal_func(parser->names, name, g_str_equal, &input)) {
        input = parser->names->len;
        g_ptr_array_add(parser->names, g_steal_pointer(&name));
    }
    return input < WORD_VARIABLES ? variable_rows(input) : 0;
}

static uint64_t read_level(struct parser *parser, unsigned level);

static uint64_t read_operand(struct parser *parser)
{
    uint64_t value = 0;
    while (accept(parser, "!"))
        value = ~value;
    if (accept(parser, "(")) {
        parser->failed |= ++parser->brackets > MAX_BRACKETS;
        value ^= parser->failed ? 0 : read_level(parser, 0);
        parser->failed |= !accept(parser, ")");
        parser->brackets--;
    } else {
        value ^= read_name(parser);
    }
    while (accept(parser, "'"))
        value = ~value;
    return value;
}

static uint64_t read_level(struct parser *parser, unsigned level)
{
    if (level == NUM_LEVELS)
        return read_operand(parser);
    const char symbol = parser->levels[level];
    uint64_t value = read_level(parser, level + 1);
    while (!parser->failed && accept_operator(parser, symbol)) {
        const uint64_t next = read_level(parser, level + 1);
        value = symbol == '|' ? value | next : symbol == '&' ? value & next : value ^ next;
    }
    return value;
}

bool formula_parse(const char *text, enum formula_dialect dialect, GPtrArray *names,
                   uint64_t *function)
{
    struct parser parser = {text, dialect == FORMULA_LIBERTY ? "|&^" : "|^&", .names = names};
    *function = read_level(&parser, 0);
    return !parser.failed && !*parser.at;
}
