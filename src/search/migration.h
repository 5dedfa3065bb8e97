/* Each island's fittest walkers go to the next island of its attempt in the topology. */
#pragma once
#include "search/archipelago.h"
#include "search/routes.h"

/* `routes` has room for one from each island. Returns how many there are. */
size_t route_migrants(const struct archipelago *archipelago, const struct search_settings *settings,
                      uint64_t epoch, struct route *routes);
