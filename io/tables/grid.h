/* A table as rows of cells under a header of names, as in a spreadsheet or in Logisim. */
#pragma once
#include "io/codec.h"
#include "io/tables/cubes.h"

struct grid {
    struct cubes *cubes;
    const struct text *text;
    const struct read_options *options;
    bool hex_buses; /* a bus's cell is hex unless it has a digit for every bit */

    char **header; /* the latest row that may be the header; NULL if none */
    size_t header_line, first_line;
    size_t num_columns;
    unsigned *bits; /* in each column's cells, 0 in a divider; NULL until the first values */
};

/* Takes the next row: a title, the header or values. The cells are stripped of blanks. */
bool grid_add_row(struct grid *grid, const char *const *cells, size_t count, size_t line,
                  struct error *err);
/* Frees the grid. Returns `ok`, unless there were no values. */
bool grid_finish(struct grid *grid, bool ok, struct error *err);
