/* A start for approximate circuits that no sequence of small changes leads to: the one that ignores
 * the least significant inputs altogether and answers with the middle of what they could give. */
#pragma once
#include "starts/request.h"

/* To a bound on the worst or the mean error, and a full table of up to 20 inputs. */
bool coarse_applies(const struct table *table, const struct goal *goal);
/* Returns false if the bound needs all the inputs. */
bool build_coarse(const struct start_request *request, struct circuit *circuit);
