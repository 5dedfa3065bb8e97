/* Circuits that go from island to island, within a rank or between ranks. Both are collective, and
 * leave the islands reviewed. */
#pragma once
#include "search/state.h"

/* Each island's fittest walkers go to the next island of its attempt in the topology. */
bool migrate(struct instance *instance, struct error *err);
/* Resamples all islands by weight, which also gives each attempt its share of them. */
bool select_globally(struct instance *instance, struct error *err);
