/* Gate sets that cannot build every function, such as "and,or" or "xor". */
#pragma once
#include "core/goal.h"

bool gate_set_is_complete(const struct gate_set *set);

/* For an incomplete set: a circuit of the set's own gates that is right on the table, or a refusal
 * that names the output and the reason. */
bool express_table(const struct table *table, const struct gate_set *set, struct circuit *circuit,
                   struct error *err);
