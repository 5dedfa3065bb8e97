#include "io/circuits/slp_names.h"

#include "io/circuits/listing.h"
#include "io/text.h"

#include <string.h>

enum { MOST_INDICES = 4, MOST_DIGITS = 9 };

struct expansion {
    struct netlist *netlist;
    GArray *nets;
    GString *name;
    struct error *err;
};

/* A name as a stem and the number that ends it. */
struct numbered {
    size_t stem, digits;
    long number;
};

static struct numbered split_number(const char *name)
{
    const size_t length = strlen(name);
    size_t stem = length;
    while (stem > 0 && length - stem < MOST_DIGITS && g_ascii_isdigit(name[stem - 1]))
        stem--;
    return (struct numbered){stem, length - stem, strtol(name + stem, NULL, 10)};
}

static bool is_padded(const char *name, struct numbered parts)
{
    return parts.digits > 1 && name[parts.stem] == '0';
}

static bool add_net(struct expansion *expansion)
{
    const char *name = expansion->name->str;
    if (expansion->nets->len >= MAX_CIRCUIT_INPUTS || expansion->netlist->nets->len > MAX_NETS)
        return refuse_at(expansion->err, expansion->netlist->line,
                         "too many names; a list has at most %d", MAX_CIRCUIT_INPUTS);
    const bool is_constant = g_str_equal(name, "0") || g_str_equal(name, "1");
    const uint32_t net = is_constant ? *name == '1' : netlist_named(expansion->netlist, name);
    g_array_append_val(expansion->nets, net);
    return true;
}

static bool refuse_name(const struct expansion *expansion, const char *word)
{
    return refuse_at(expansion->err, expansion->netlist->line,
                     "expected a name, or a range such as x0:x7 or x[0:7], not '%.60s'", word);
}

/* "x0:x7", or "x7:x0", or "x0:7". */
static bool add_range(struct expansion *expansion, const char *word)
{
    const char *last = strchr(word, ':') + 1;
    g_autofree char *first = g_strndup(word, (size_t)(last - 1 - word));
    const struct numbered from = split_number(first), to = split_number(last);
    if (!from.stem || !from.digits || !to.digits ||
        (to.stem > 0 && (to.stem != from.stem || strncmp(first, last, from.stem) != 0)))
        return refuse_name(expansion, word);
    const int width = is_padded(first, from) || is_padded(last, to) ? (int)from.digits : 0;
    const long step = from.number <= to.number ? 1 : -1;
    for (long number = from.number; number != to.number + step; number += step) {
        g_string_printf(expansion->name, "%.*s%0*ld", (int)from.stem, first, width, number);
        if (!add_net(expansion))
            return false;
    }
    return true;
}

static bool read_index(const char **cursor, long *index)
{
    const size_t digits = strspn(*cursor, G_CSET_DIGITS);
    *index = strtol(*cursor, NULL, 10);
    *cursor += digits;
    return digits > 0 && digits <= MOST_DIGITS;
}

/* `rest` is what is left of `word` after the name so far: "[0:6 8][2]", or nothing. */
/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_INDICES deep */
static bool add_indexed(struct expansion *expansion, const char *word, const char *rest,
                        unsigned depth)
{
    if (!*rest)
        return add_net(expansion);
    const char *close = strchr(rest, ']');
    if (*rest != '[' || !close || depth == MOST_INDICES)
        return refuse_name(expansion, word);
    const size_t length = expansion->name->len;
    const bool is_alone = depth == 0 && !close[1];
    rest++;
    do {
        long from, to;
        rest += strspn(rest, " \t,");
        if (!read_index(&rest, &from))
            return refuse_name(expansion, word);
        to = from;
        const bool is_range = *rest == ':';
        rest += is_range;
        if (is_range && !read_index(&rest, &to))
            return refuse_name(expansion, word);
        const long step = from <= to ? 1 : -1;
        for (long index = from; index != to + step; index += step) {
            g_string_truncate(expansion->name, length);
            g_string_append_printf(expansion->name, is_alone ? "%ld" : "[%ld]", index);
            if (!add_indexed(expansion, word, close + 1, depth + 1))
                return false;
        }
        rest += strspn(rest, " \t");
    } while (rest != close);
    return true;
}

/* Like next_word, but a blank between brackets is part of the word. */
static char *next_name(char **cursor)
{
    static const char gaps[] = " \t\f,";
    char *word = *cursor + strspn(*cursor, gaps), *end = word;
    for (bool is_inside = false; *end && (is_inside || !strchr(gaps, *end)); end++)
        is_inside = *end == '[' || (is_inside && *end != ']');
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

bool slp_read_names(struct netlist *netlist, char *list, GArray *nets, struct error *err)
{
    g_autoptr(GString) name = g_string_new(NULL);
    struct expansion expansion = {netlist, nets, name, err};
    for (const char *word; (word = next_name(&list));) {
        const size_t stem = strcspn(word, "[:");
        g_string_append_len(g_string_truncate(name, 0), word, (gssize)stem);
        if (stem == 0)
            return refuse_name(&expansion, word);
        if (!(word[stem] == ':' ? add_range(&expansion, word)
                                : add_indexed(&expansion, word, word + stem, 0)))
            return false;
    }
    return true;
}

static bool follows(const char *name, const char *next)
{
    const struct numbered a = split_number(name), b = split_number(next);
    return a.digits && b.number == a.number + 1 && a.stem == b.stem && !is_padded(name, a) &&
           !is_padded(next, b) && strncmp(name, next, a.stem) == 0;
}

void slp_append_names(GString *line, char *const *names, size_t count)
{
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && follows(names[last], names[last + 1]))
            last++;
        g_string_append_printf(line, " %s", names[first]);
        if (last > first)
            g_string_append_printf(line, ":%s", names[last]);
    }
}

void slp_repair_name(GString *name)
{
    name_to_ascii(name);
    for (size_t at = name->len; at-- > 0;) {
        const bool is_open = name->str[at] == '[';
        if (is_open && at > 0 && !g_ascii_isalpha(name->str[at - 1]))
            name->str[at] = '_';
        else if (is_open || name->str[at] == ']')
            g_string_erase(name, (gssize)at, 1);
    }
    if (name->len == 0 || g_ascii_isdigit(name->str[0]))
        g_string_prepend_c(name, '_');
}
