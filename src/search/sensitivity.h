/* How much a table's outputs change with its inputs. This guides a growing circuit from the simple
 * parts of a function to the hard ones, however the ports are ordered or negated. */
#pragma once
#include "core/table.h"

/* Of a full table: for each row, how much the outputs change around it. The caller frees the list.
 */
uint64_t *measure_sensitivity(const struct table *table);

/* Of a full table: each input's place, from the most influential down. */
void rank_inputs(const struct table *table, uint8_t *places);
