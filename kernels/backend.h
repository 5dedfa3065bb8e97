/* A rank's population on its device. The CPU and the GPU give the same results, bit for bit.
 * Every call has finished on the device when it returns. */
#pragma once
#include "kernels/device.h"
#include "kernels/population.h"

struct backend;

/* Copies what the problem points to. Returns NULL on failure. */
struct backend *backend_create(const struct device *device, const struct problem *problem,
                               unsigned islands, unsigned population, struct error *err);
void backend_destroy(struct backend *backend);

/* The record that an attempt's walkers begin from when its job says to restart. */
bool backend_write_seed(struct backend *backend, unsigned attempt, const uint32_t *record,
                        struct error *err);

/* Runs an epoch on the tasks' islands. The others' walkers are lost. `jobs` has MAX_ATTEMPTS. */
bool backend_evolve(struct backend *backend, const struct job *jobs, const struct task *tasks,
                    unsigned count, struct error *err);
/* Ranks the walkers of the tasks' islands, weighs them as parents for the next epoch, and fills in
 * those islands' entries of `summaries`. */
bool backend_review(struct backend *backend, const struct task *tasks, unsigned count,
                    struct summary *summaries, struct error *err);

/* Global selection. The first call sums the weights of the rank's islands. The second places the
 * sums behind the earlier ranks', and counts the comb's pointers on each island. */
bool backend_weigh(struct backend *backend, const struct pressure *pressures,
                   const uint8_t *attempts, uint64_t *total, struct error *err);
bool backend_count_offspring(struct backend *backend, uint64_t ranks_before, struct comb comb,
                             uint8_t *offspring, struct error *err);

/* Room in the device's memory for records in transit. Earlier contents are lost. */
uint32_t *backend_mailbox(struct backend *backend, size_t boxes, uint32_t box_words,
                          struct error *err);
bool backend_pack(struct backend *backend, const struct shipment *shipments, unsigned count,
                  struct error *err);
/* Fails if a record is not valid. */
bool backend_unpack(struct backend *backend, const struct shipment *shipments, unsigned count,
                    struct error *err);

/* Walkers are counted over the rank. `words` is how much of each record to copy. */
bool backend_read_epoch_best(struct backend *backend, size_t walker, uint32_t *record,
                             struct error *err);
bool backend_read_walkers(struct backend *backend, size_t first, size_t count, uint32_t words,
                          uint32_t *records, struct error *err);
bool backend_write_walker(struct backend *backend, size_t walker, const uint32_t *record,
                          struct error *err);

/* Whether `size` words on the host hold a record that the kernels can safely work on. */
bool walker_record_is_valid(const struct problem *problem, const uint32_t *record, size_t size);
