/* A rank's populations on its device. The CPU and the GPU give the same results, bit for bit.
 * Every call has finished on the device when it returns. */
#pragma once
#include "core/deadline.h"
#include "kernels/device.h"
#include "kernels/residents.h"

/* Returns NULL on failure. */
struct backend *backend_create(const struct device *device, struct error *err);
/* With all its populations. Takes NULL. */
void backend_destroy(struct backend *backend);

/* Runs an epoch on the tasks' islands. Nothing changes until backend_keep_epoch. */
enum outcome backend_evolve(struct backend *backend, const struct orders *orders,
                            const struct deadline *deadline, struct error *err);

/* Ranks the walkers of the tasks' islands, weighs them as parents for the next epoch, and gives a
 * summary for each task. */
bool backend_review(struct backend *backend, const struct task *tasks, size_t count,
                    struct summary *summaries, struct error *err);

/* Inclusive, and in place in the host's memory. */
bool backend_prefix_sum(struct backend *backend, uint64_t *values, size_t count, struct error *err);

/* Room in the device's memory for records in transit. Earlier contents are lost. */
uint32_t *backend_mailbox(struct backend *backend, size_t words, struct error *err);
/* Unpacking fails if a record is not valid. */
bool backend_ship(struct backend *backend, enum ship_action action,
                  const struct shipment *shipments, size_t count, struct error *err);
bool backend_read_mailbox(struct backend *backend, uint32_t *words, size_t count,
                          struct error *err);

/* Whether `size` words on the host hold a record that the kernels can safely work on. */
bool walker_record_is_valid(const struct problem *problem, const uint32_t *record, size_t size);
