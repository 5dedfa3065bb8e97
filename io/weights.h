/* How often each row occurs, from a file of numbers (docs/approximate.md). */
#pragma once
#include "core/table.h"
#include "io/text.h"

/* Gives the table its weights. Whole numbers whose products fit 32 bits are kept as they are, and
 * others are scaled to that size and rounded. */
bool weights_parse(struct table *table, struct text *text, struct error *err);
bool weights_read(struct table *table, const char *path, struct error *err);
