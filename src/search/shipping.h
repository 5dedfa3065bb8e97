/* Carries walkers along routes between islands. */
#pragma once
#include "search/state.h"

struct route {
    uint32_t from, to; /* islands of the run */
};

/* Collective; every rank has the same routes. The `walkers` fittest go along each. */
bool ship_walkers(struct instance *instance, const struct route *routes, size_t count,
                  unsigned walkers, enum hop_kind kind, struct error *err);
