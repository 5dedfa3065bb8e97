/* What visits to narrow circuits need to know of LUTs or a gate list. */
#pragma once
#include "kernels/cell_visits.h"
#include "search/tuning.h"

/* The kit has its other rules and its forms. All zero unless its cells have at most three inputs,
 * and come from no library. */
struct narrow_rules narrow_rules_for(const struct cell_kit *kit, const struct tuning *tuning);
