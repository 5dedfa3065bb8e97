/* Sorts the cells that a reader finds into those that circuits can be built from, and the rest. */
#pragma once
#include "io/library/contents.h"
#include "io/text.h"

#include <glib.h>

enum { MAX_LIBRARY_CELLS = 1 << 16, MAX_LIBRARY_NAME = 255 };

/* Why a cell cannot be used. */
enum flaw {
    FLAW_NONE,
    FLAW_SEQUENTIAL,
    FLAW_THREE_STATE,
    FLAW_BUS,
    FLAW_DONT_USE,
    FLAW_SPECIAL,
    FLAW_OUTPUTS,
    FLAW_NO_FUNCTION,
    FLAW_INPUTS,
    FLAW_FUNCTION,
    FLAW_IDLE_INPUT,
    FLAW_AREA,
    FLAW_DELAY,
    FLAW_NAME,
    FLAW_TOO_MANY,
    NUM_FLAWS
};

struct candidate {
    const char *name;
    size_t line;
    GPtrArray *inputs, *outputs; /* the pins' names, which it owns */
    uint64_t function;           /* of the first output */
    double area, delay;
    enum flaw flaw;
};

struct candidate candidate_new(const char *name, size_t line);
void candidate_free(struct candidate *candidate);
/* Of several flaws, the one that comes first in the list is reported. */
void candidate_flag(struct candidate *candidate, enum flaw flaw);

struct catalogue;

struct catalogue *catalogue_new(void);
void catalogue_free(struct catalogue *catalogue);
/* Of two cells with one name, the first counts. Refuses too many cells. */
bool catalogue_add(struct catalogue *catalogue, struct candidate *candidate, struct error *err);
/* _const0_ and _const1_, which ABC adds to a Liberty library and then writes in netlists. */
bool catalogue_add_constants(struct catalogue *catalogue, struct error *err);

/* The cells that cannot be used, by reason; NULL if there are none. g_free it. */
char *catalogue_unusable(const struct catalogue *catalogue);
/* Comes last. NULL if no cell is usable. */
struct technology *catalogue_take_library(struct catalogue *catalogue);

/* The whole text as a finite number. */
bool number_from_text(const char *text, double *number);
