/* Makes a listed table of cubes: expands dashes, merges repeats, and turns rows into columns. */
#pragma once
#include "io/tables/cubes.h"

bool cubes_to_listed_table(struct cubes *cubes, struct table *table, bool keep_rows,
                           struct error *err);
