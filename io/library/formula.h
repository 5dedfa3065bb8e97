/* A cell's function, as Liberty and genlib spell it. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum formula_dialect {
    FORMULA_LIBERTY, /* ^ binds tighter than AND */
    FORMULA_GENLIB   /* and looser here, as in ABC */
};

/* Input k is names[k], and a name that is not there yet is appended, for g_free. The function means
 * nothing if that makes more than six. False if the text is malformed or nested too deep. */
bool formula_parse(const char *text, enum formula_dialect dialect, GPtrArray *names,
                   uint64_t *function);
