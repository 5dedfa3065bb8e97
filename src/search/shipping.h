/* Carries walkers along routes between islands, for many instances at once. */
#pragma once
#include "kernels/backend.h"
#include "mpi/transport.h"
#include "search/routes.h"

/* One instance's routes. The `walkers` fittest go along each. */
struct convoy {
    uint32_t population;
    unsigned islands; /* over all ranks */
    unsigned walkers;
    uint32_t box_words; /* holds any of its records */
    uint32_t epoch;
    struct route *routes;
    size_t num_routes;
};

struct carrier {
    struct backend *backend;
    struct ranks *ranks;
    struct transport *transport;
    uint64_t *bytes_sent; /* is added to */
};

/* Collective; every rank has the same convoys. */
bool ship_walkers(const struct carrier *carrier, const struct convoy *convoys, size_t count,
                  enum hop_kind kind, struct error *err);
