/* What one cell of a grid means. */
#pragma once
#include "core/error.h"

#include <stddef.h>

/* Empty, or the bar between the inputs and the outputs. */
static inline bool cell_is_blank(const char *cell)
{
    return cell[0] == '\0' || (cell[0] == '|' && cell[1] == '\0');
}

/* Bits, a fraction, TRUE or FALSE, and so no name. */
bool cell_looks_like_value(const char *cell);
/* x, T, F, yes or no. */
bool cell_is_value_or_name(const char *cell);

/* Fills in '0', '1' or '-' for each of the cell's bits. If `hex`, a cell of any other length than
 * `bits` is hex. */
bool parse_cell(char *symbols, const char *cell, unsigned bits, bool hex, struct error *err);

/* A header cell such as n[3..0] or n[3:0]. */
struct bus {
    const char *name;
    int name_length;
    unsigned first, last, bits;
    bool by_width; /* Logisim's n[4], which elsewhere is the name of one bit */
};

bool parse_bus(struct bus *bus, const char *cell);
char *bus_bit_name(const struct bus *bus, unsigned position); /* free it with g_free */

/* Whether a name needs an apostrophe before it, lest a spreadsheet run it as a formula or a reader
 * take it for a value, a comment, a divider or a bus. Reading takes the apostrophe off. */
bool name_needs_apostrophe(const char *name);
