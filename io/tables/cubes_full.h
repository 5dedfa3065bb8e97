/* Paints cubes onto a full table, 64 rows at a time. */
#pragma once
#include "io/tables/cubes.h"

bool cubes_to_full_table(const struct cubes *cubes, struct table *table, size_t *unlisted_rows,
                         struct error *err);
