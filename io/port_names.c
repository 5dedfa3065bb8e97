#include "io/port_names.h"

#include <string.h>

static char *legal_name(const struct ports *ports, unsigned port, const struct name_rules *rules)
{
    const char *given = ports_name(ports, port);
    if (!given || !*given)
        return port < ports->num_inputs ? g_strdup_printf("x%u", port)
                                        : g_strdup_printf("y%u", port - ports->num_inputs);
    GString *name = g_string_new(given);
    for (char *c = name->str; *c; c++)
        if (g_ascii_iscntrl(*c) || strchr(rules->forbidden, *c))
            *c = '_';
    if (rules->repair)
        rules->repair(name);
    return g_string_free(name, FALSE);
}

static char *unused_name(GHashTable *taken, const char *wanted)
{
    char *name = g_strdup(wanted);
    for (unsigned copy = 2; g_hash_table_contains(taken, name); copy++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", wanted, copy);
    }
    return name;
}

char **port_names_new(const struct ports *ports, const struct name_rules *rules)
{
    const unsigned count = ports->num_inputs + ports->num_outputs;
    char **names = g_new0(char *, count + 1);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    /* The user's own names have first claim, before any that we make or change. */
    for (unsigned port = 0; port < count; port++) {
        g_autofree char *name = legal_name(ports, port, rules);
        if (g_strcmp0(name, ports_name(ports, port)) == 0 && !g_hash_table_contains(taken, name)) {
            names[port] = g_strdup(name);
            g_hash_table_add(taken, names[port]);
        }
    }
    for (unsigned port = 0; port < count; port++) {
        if (names[port])
            continue;
        g_autofree char *wanted = legal_name(ports, port, rules);
        names[port] = unused_name(taken, wanted);
        g_hash_table_add(taken, names[port]);
    }
    return names;
}
