#include "calls.h"

#include <glib.h>

evogate *search_for(const char *specs, const char *options, struct evogate_error *error)
{
    g_autofree char *all = g_strconcat("device cpu threads 1 islands 2 ", options, NULL);
    g_auto(GStrv) names = g_strsplit(specs, " ", -1);
    g_auto(GStrv) words = g_strsplit(all, " ", -1);
    evogate *search = evogate_new();
    bool ok = true;
    for (char **name = names; ok && *name; name++)
        ok = evogate_add(search, *name, error);
    for (char **word = words; ok && word[0] && word[1]; word += 2)
        ok = evogate_set(search, word[0], word[1], error);
    if (ok)
        return search;
    evogate_free(search);
    return NULL;
}
