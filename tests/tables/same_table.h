#pragma once
#include "core/table.h"

/* Whether two tables give the same values for the same inputs. Two listed tables must have their
 * rows in the same order, apart from rows that are wholly free. Names do not count. */
bool same_table(const struct table *a, const struct table *b);
