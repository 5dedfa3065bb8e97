/* A quadratic's adders without as many of its lightest bits as the bounds on error allow, and with
 * a constant in their place: of a product, the truncated multiplier with constant correction. */
#pragma once
#include "starts/request.h"

bool truncated_applies(const struct table *table, const struct goal *goal);
/* Returns false if no bit can be left out. */
bool build_truncated(const struct start_request *request, struct circuit *circuit);
