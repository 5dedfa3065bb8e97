/* A batch is a back end on each rank and the instances that it evolves together, an epoch at a
 * time. Each instance's islands are spread over the ranks; ranks that are to divide the instances
 * instead each make a batch of their own. Every rank makes the same calls in the
 * same order; those marked collective also talk to the others. */
#pragma once
#include "search/instance.h"

struct batch;
struct ranks;
struct transport;

/* The device, ranks and transport must outlive the batch. Returns NULL on failure. */
struct batch *batch_create(const struct device *device, struct ranks *ranks,
                           struct transport *transport, struct error *err);
/* With all its instances. Takes NULL. */
void batch_destroy(struct batch *batch);

/* Quick: the work is left to instance_prepare. `given` may be NULL. Its circuits and the table must
 * outlive the instance. NULL if refused. */
struct instance *batch_add(struct batch *batch, const struct table *table,
                           const struct search_settings *settings,
                           const struct given_circuits *given, struct error *err);
/* Frees the instance and its memory on the device. */
void batch_remove(struct batch *batch, struct instance *instance);

/* Collective. Advances every instance, all of which are prepared. It takes milliseconds, or longer
 * for large circuits. If any rank's deadline cuts it short, all ranks drop it: nothing has changed.
 */
enum outcome batch_epoch(struct batch *batch, const struct deadline *deadline, struct error *err);

struct traffic batch_traffic(const struct batch *batch);
/* What the instances take of this rank's device. */
size_t batch_device_bytes(const struct batch *batch);
