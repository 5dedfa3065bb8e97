/* A table as the sweeps take it: its specified rows in a random order. */
#pragma once
#include "core/deadline.h"
#include "core/table.h"

uint32_t shuffled_strips(size_t specified_rows);

/* The columns of sweep.table, with rows repeated to fill the last strip. The table must have a
 * specified row. NULL if the deadline comes first. The caller frees them. */
uint32_t *shuffle_table(const struct table *table, uint64_t seed, const struct deadline *deadline);
