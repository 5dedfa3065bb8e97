/* The populations on a back end, and their memory. */
#pragma once
#include "core/error.h"
#include "kernels/population.h"

struct backend;

/* Gives the population a number. What the problem points to must outlive it, since a CPU does not
 * copy a large table. Its walkers get room when they come, and more as they grow. */
bool backend_add_population(struct backend *backend, const struct problem *problem,
                            unsigned islands, unsigned size, uint32_t *number, struct error *err);
void backend_remove_population(struct backend *backend, uint32_t number);
/* What the populations take of the device's memory. */
size_t backend_population_bytes(const struct backend *backend);

/* Makes the children of every population its walkers. Those of islands with no task are lost. */
void backend_keep_epoch(struct backend *backend);

/* Both copy the first `words` of each of the population's records. */
bool backend_read_walkers(struct backend *backend, uint32_t number, uint32_t words,
                          uint32_t *records, struct error *err);
bool backend_write_walkers(struct backend *backend, uint32_t number, uint32_t words,
                           const uint32_t *records, struct error *err);

/* For backend.c. */

/* Makes room for records and epoch bests of these sizes. Keeps the walkers, but not the bests. */
bool reserve_records(struct backend *backend, uint32_t number, uint32_t record_words,
                     uint32_t epoch_best_words, struct error *err);
/* Brings backend.placed_populations up to date. */
bool place_populations(struct backend *backend, struct error *err);
