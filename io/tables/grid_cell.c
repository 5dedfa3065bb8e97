#include "io/tables/grid_cell.h"

#include "io/tables/rows.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

struct word {
    const char *no, *yes;
};

/* Spreadsheets save truth values in the user's language. */
static const struct word truth_words[] = {
    {"false", "true"},       {"falsch", "wahr"}, {"faux", "vrai"},   {"falso", "verdadero"},
    {"falso", "verdadeiro"}, {"falso", "vero"},  {"onwaar", "waar"}, {0}};
/* These are names too. */
static const struct word short_words[] = {{"f", "t"}, {"no", "yes"}, {0}};

static char bit_of_word(const struct word *words, const char *cell)
{
    for (; words->no; words++) {
        if (g_ascii_strcasecmp(cell, words->no) == 0)
            return '0';
        if (g_ascii_strcasecmp(cell, words->yes) == 0)
            return '1';
    }
    return '\0';
}

/* A number with a decimal point, a comma or an exponent, as 1.0, 0,00 or 1E+00. */
static bool parse_fraction(const char *cell, double *value)
{
    const char *digits = cell + (*cell == '-');
    const char *point = digits + strspn(digits, "0123456789");
    const bool has_exponent =
        g_ascii_tolower(*point) == 'e' && (point[1] == '+' || point[1] == '-');
    if (point == digits || !(*point == '.' || *point == ',' || has_exponent))
        return false;
    g_autofree char *number = g_strdelimit(g_strdup(cell), ",", '.');
    char *end;
    *value = g_ascii_strtod(number, &end);
    return *end == '\0';
}

/* '0', '1' or '-' for a cell that holds one bit, else 0. */
static char one_bit(const char *cell)
{
    if (cell[0] == '\0' || (cell[1] == '\0' && bit_symbol(cell[0])))
        return bit_symbol(cell[0]);
    double value;
    if (parse_fraction(cell, &value))
        return value == 0 ? '0' : value == 1 ? '1' : '\0';
    const char bit = bit_of_word(truth_words, cell);
    return bit ? bit : bit_of_word(short_words, cell);
}

static bool is_number(const char *cell)
{
    return cell[strspn(cell, "0123456789")] == '\0';
}

bool cell_is_value_or_name(const char *cell)
{
    return g_ascii_strcasecmp(cell, "x") == 0 || bit_of_word(short_words, cell);
}

bool cell_looks_like_value(const char *cell)
{
    double value;
    return bit_of_word(truth_words, cell) || parse_fraction(cell, &value) ||
           (!g_ascii_isalpha(cell[0]) && cell[strspn(cell, "01-xX")] == '\0');
}

static bool parse_binary(char *symbols, const char *cell, unsigned bits)
{
    for (unsigned bit = 0; bit < bits; bit++) {
        symbols[bit] = bit_symbol(cell[bit]);
        if (!symbols[bit])
            return false;
    }
    return true;
}

static bool parse_hex(char *symbols, const char *cell, unsigned bits)
{
    const size_t length = strlen(cell);
    if (length != (bits + 3) / 4)
        return false;
    for (size_t weight = 0; weight < 4 * length; weight++) {
        const char digit = cell[length - 1 - weight / 4];
        const bool is_free = bit_symbol(digit) == '-';
        if (!is_free && !g_ascii_isxdigit(digit))
            return false;
        const char symbol = is_free ? '-' : "01"[g_ascii_xdigit_value(digit) >> weight % 4 & 1];
        if (weight < bits)
            symbols[bits - 1 - weight] = symbol;
        else if (symbol == '1')
            return false;
    }
    return true;
}

bool parse_cell(char *symbols, const char *cell, unsigned bits, bool hex, struct error *err)
{
    if (bits == 1) {
        *symbols = one_bit(cell);
        if (*symbols)
            return true;
    } else if (strlen(cell) == bits ? parse_binary(symbols, cell, bits)
                                    : hex && parse_hex(symbols, cell, bits)) {
        return true;
    }
    if (cell_is_blank(cell))
        return refuse(err, "a value is missing; write 0, 1, or x for a free one");
    if (bits > 1)
        return refuse(err, "'%.40s' is not %u binary digits%s", cell, bits,
                      hex ? ", or their hex" : "; a spreadsheet keeps leading zeros only in text");
    return refuse(err, "'%.40s' is not 0, 1, x, TRUE or FALSE%s", cell,
                  is_number(cell) ? "; a column of several bits needs a name such as n[3..0]" : "");
}

/* Moves *cursor past a number that could be a bit's index. */
static bool take_index(const char **cursor, unsigned *index)
{
    const size_t digits = strspn(*cursor, "0123456789");
    *index = (unsigned)strtoul(*cursor, NULL, 10);
    *cursor += digits;
    return digits >= 1 && digits <= 4;
}

bool parse_bus(struct bus *bus, const char *cell)
{
    const char *bracket = strrchr(cell, '[');
    if (!bracket || cell[0] == '\'')
        return false;
    *bus = (struct bus){.name = cell, .name_length = (int)(bracket - cell)};
    const char *cursor = bracket + 1;
    if (!take_index(&cursor, &bus->first))
        return false;
    bus->by_width = strcmp(cursor, "]") == 0;
    if (bus->by_width) {
        bus->bits = bus->first--;
        return bus->bits > 1;
    }
    const size_t mark = *cursor == ':' ? 1 : g_str_has_prefix(cursor, "..") ? 2 : 0;
    cursor += mark;
    if (!take_index(&cursor, &bus->last))
        return false;
    bus->bits = 1 + MAX(bus->first, bus->last) - MIN(bus->first, bus->last);
    return strcmp(cursor, "]") == 0;
}

char *bus_bit_name(const struct bus *bus, unsigned position)
{
    return g_strdup_printf("%.*s[%u]", bus->name_length, bus->name,
                           bus->first > bus->last ? bus->first - position : bus->first + position);
}

bool name_needs_apostrophe(const char *name)
{
    name += strspn(name, "'");
    const char first = name[strspn(name, " ")];
    struct bus bus;
    return (first && strchr("=+-@#", first)) || cell_is_blank(name) || is_number(name) ||
           cell_looks_like_value(name) || (parse_bus(&bus, name) && !bus.by_width);
}
