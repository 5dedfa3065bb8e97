/* Gate sets that cannot build every function, such as "and,or" or "xor". */
#pragma once
#include "starts/request.h"

bool restricted_applies(const struct table *table, const struct goal *goal);
/* A circuit of the set's own gates that is right on the table, or a refusal that names the output
 * and the reason. */
bool build_restricted(const struct start_request *request, struct circuit *circuit);
