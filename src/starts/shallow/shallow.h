/* A start for a bound on depth. An expansion is a chain with a link for each input; this folds it,
 * as a carry-lookahead adder folds a ripple of carries, at the price of more gates. */
#pragma once
#include "starts/request.h"

bool shallow_applies(const struct table *table, const struct goal *goal);
/* Folds each of the earlier circuits, as near to the bound as a counted effort gets it, and gives
 * the best. The search can then remove gates without having to find the depth first. */
bool build_shallow(const struct start_request *request, struct circuit *circuit);
