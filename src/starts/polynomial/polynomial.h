/* Each output's algebraic normal form, factored within the bound on AND depth. A polynomial of
 * degree d needs log2(d) levels of ANDs, and this takes no more than the bound allows. */
#pragma once
#include "starts/request.h"

bool polynomial_applies(const struct table *table, const struct goal *goal);
/* Free values count as 0. Returns false if the degree is too high, or the monomials too many. */
bool build_polynomial(const struct start_request *request, struct circuit *circuit);
