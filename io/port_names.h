/* Port names that a format can hold. A name that is legal and unique stays as the user gave it. */
#pragma once
#include "core/ports.h"

#include <glib.h>

struct name_rules {
    const char *forbidden; /* characters that become '_', as control characters always do */
    /* Changes in place what else the format cannot hold, or is NULL. A repaired name with '_' and
     * digits after it must be legal too. */
    void (*repair)(GString *name);
};

/* A distinct name for every port, inputs first; x0, x1, ... and y0, y1, ... where there is none.
 * Release them with g_strfreev. */
char **port_names_new(const struct ports *ports, const struct name_rules *rules);
