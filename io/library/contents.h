/* A library's cells, by name. */
#pragma once
#include "core/technology.h"

enum spare_kind { SPARE_ZERO, SPARE_ONE, SPARE_SEQUENTIAL, SPARE_OTHER, NUM_SPARE_KINDS };

/* A cell that no circuit is built from, but that a netlist may hold. */
struct spare_cell {
    char *name;
    enum spare_kind kind;
    char **inputs, **outputs; /* each ends in NULL; a constant has just one output */
};

/* These give NULL if there is no such cell, or if the technology is NULL or no library. */
const struct cell_type *library_type(const struct technology *library, const char *name);
const struct spare_cell *library_spare(const struct technology *library, const char *name);
/* The cell that ABC expects for a constant. */
const struct spare_cell *library_constant(const struct technology *library, bool value);

void cell_type_clear(struct cell_type *type);
void spare_cell_clear(struct spare_cell *spare);
