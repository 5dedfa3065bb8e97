/* Port names that a format can hold. A name that is legal and unique stays as the user gave it. */
#pragma once
#include "core/ports.h"

#include <glib.h>
#include <stdbool.h>

struct name_rules {
    const char *forbidden; /* characters that become '_', as control characters always do */
    /* Changes in place what else the format cannot hold, or is NULL. A repaired name with '_' and
     * digits after it must be legal too. */
    void (*repair)(GString *name);
};

/* A distinct name for every port, inputs first; x0, x1, ... and y0, y1, ... where there is none.
 * Release them with g_strfreev. */
char **port_names_new(const struct ports *ports, const struct name_rules *rules);

char *name_made_legal(const char *name, const struct name_rules *rules); /* g_free it */
bool name_is_legal(const char *name, const struct name_rules *rules);

/* The names that are taken. */
struct name_set {
    GHashTable *next_copies; /* for each name, the number to try after it */
};

struct name_set name_set_new(void);
void name_set_free(struct name_set *set);
/* False if the name was taken already. */
bool name_set_add(struct name_set *set, const char *name);
/* Takes the first free one of "name", "name_2", ... It lasts as long as the set. */
const char *name_set_claim(struct name_set *set, const char *name);
