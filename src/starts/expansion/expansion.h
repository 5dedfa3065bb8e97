/* Circuits that are right at once, built from the table without any search. */
#pragma once
#include "core/goal.h"

enum expansion_style { EXPANSION_SHANNON, EXPANSION_DAVIO };

/* AND gates, and XOR gates if `use_xor`, right on every specified value; where listed rows
 * contradict each other it follows the majority. The variable order is searched, differently for
 * each seed, with a counted effort, so the result depends on the arguments alone.
 * Returns false, quickly, if the circuit would pass `max_gates`. */
bool expand_table(const struct table *table, enum expansion_style style, bool use_xor,
                  uint64_t seed, uint32_t max_gates, struct circuit *circuit);
