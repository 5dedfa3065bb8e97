/* What no circuit for a table can go below, by counting the inputs that its outputs depend on. */
#pragma once
#include "core/goal.h"

/* The least number of gates or cells with two or more inputs. 0 where nothing is known, as for a
 * listed table or a goal that allows error. */
unsigned lower_bound_gates(const struct table *table, const struct goal *goal);
/* Whether no circuit can cost less than this size. Quick where the size is far above the bound. */
bool meets_lower_bound(struct circuit_size size, const struct table *table,
                       const struct goal *goal);
