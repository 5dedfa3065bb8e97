/* --sample: the rows that the search may see. */
#pragma once
#include "core/table.h"

/* Leaves `count` of the specified rows in `table`, chosen by the seed alone, and the others in
 * `held_out`. Free both whatever the outcome. */
bool table_hold_out(struct table *table, struct table *held_out, size_t count, uint64_t seed,
                    struct error *err);
