/* Global selection: all islands of an instance are resampled by weight, which also gives each
 * attempt its share of them. Between the two calls, the weights are turned into prefix sums. */
#pragma once
#include "search/census.h"
#include "search/routes.h"

/* Collective. A weight for each of this rank's islands. */
void weigh_islands(const struct archipelago *archipelago, const struct context *context,
                   const struct local_islands *local, uint64_t *weights);

/* Collective. `sums` are inclusive, and began at `base`. Deals the islands out anew, and lists the
 * copies to make, for which there must be a route's room for each island. Returns how many. */
size_t select_islands(struct archipelago *archipelago, const struct context *context,
                      const struct local_islands *local, const uint64_t *sums, uint64_t base,
                      struct route *routes);

/* Systematic resampling puts a pointer at `offset` and at every `step` after it. */
struct comb {
    uint64_t offset, step;
};

/* How many pointers fall from one sum of weights up to the next, to a most of 255. */
uint8_t count_pointers(struct comb comb, uint64_t from, uint64_t to);
