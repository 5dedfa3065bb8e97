/* A start for approximate circuits that no sequence of small changes leads to: the one that ignores
 * the least significant inputs altogether and answers with the middle of what they could give. */
#pragma once
#include "core/goal.h"

/* A table with the same ports that is within a wce or mae bound of `table` and depends on as few
 * inputs as were found. Returns false if it needs them all, for other bounds, and for a table that
 * is listed or has more than 20 inputs. The goal must fit the table. */
bool coarsen_table(const struct table *table, struct number_format number,
                   const struct bounds *bounds, struct table *coarse);
