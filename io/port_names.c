#include "io/port_names.h"

#include <string.h>

enum { FIRST_COPY = 2 };

char *name_made_legal(const char *name, const struct name_rules *rules)
{
    GString *legal = g_string_new(name);
    for (char *c = legal->str; *c; c++)
        if (g_ascii_iscntrl(*c) || strchr(rules->forbidden, *c))
            *c = '_';
    if (rules->repair)
        rules->repair(legal);
    return g_string_free(legal, FALSE);
}

bool name_is_legal(const char *name, const struct name_rules *rules)
{
    g_autofree char *legal = *name ? name_made_legal(name, rules) : NULL;
    return legal && g_str_equal(name, legal);
}

struct name_set name_set_new(void)
{
    return (struct name_set){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void name_set_free(struct name_set *set)
{
    g_hash_table_unref(set->next_copies);
}

bool name_set_add(struct name_set *set, const char *name)
{
    return !g_hash_table_contains(set->next_copies, name) &&
           g_hash_table_insert(set->next_copies, g_strdup(name), GUINT_TO_POINTER(FIRST_COPY));
}

const char *name_set_claim(struct name_set *set, const char *name)
{
    const unsigned first = GPOINTER_TO_UINT(g_hash_table_lookup(set->next_copies, name));
    unsigned copy = first;
    char *claimed = g_strdup(name);
    while (first && g_hash_table_contains(set->next_copies, claimed)) {
        g_free(claimed);
        claimed = g_strdup_printf("%s_%u", name, copy++);
    }
    if (first)
        g_hash_table_insert(set->next_copies, g_strdup(name), GUINT_TO_POINTER(copy));
    g_hash_table_insert(set->next_copies, claimed, GUINT_TO_POINTER(FIRST_COPY));
    return claimed;
}

static char *legal_name(const struct ports *ports, unsigned port, const struct name_rules *rules)
{
    const char *given = ports_name(ports, port);
    if (given && *given)
        return name_made_legal(given, rules);
    return port < ports->num_inputs ? g_strdup_printf("x%u", port)
                                    : g_strdup_printf("y%u", port - ports->num_inputs);
}

char **port_names_new(const struct ports *ports, const struct name_rules *rules)
{
    const unsigned count = ports->num_inputs + ports->num_outputs;
    char **names = g_new0(char *, count + 1);
    struct name_set taken = name_set_new();
    /* The user's own names have first claim, before any that we make or change. */
    for (unsigned port = 0; port < count; port++) {
        const char *given = ports_name(ports, port);
        if (given && name_is_legal(given, rules) && name_set_add(&taken, given))
            names[port] = g_strdup(given);
    }
    for (unsigned port = 0; port < count; port++) {
        if (names[port])
            continue;
        g_autofree char *wanted = legal_name(ports, port, rules);
        names[port] = g_strdup(name_set_claim(&taken, wanted));
    }
    name_set_free(&taken);
    return names;
}
