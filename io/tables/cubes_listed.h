/* Makes a listed table of cubes: expands dashes, merges repeats, and turns rows into columns. */
#pragma once
#include "io/tables/cubes.h"

/* So that a few lines cannot ask for gigabytes. */
enum { MAX_EXPANDED_ROWS = 1 << 20 };

bool cubes_to_listed_table(struct cubes *cubes, struct table *table, bool keep_rows,
                           struct error *err);
