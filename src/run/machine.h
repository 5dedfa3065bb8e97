/* The ranks' devices, and the transport between them. */
#pragma once
#include "mpi/placement.h"
#include "mpi/transport.h"
#include "run/options.h"

#include <pthread.h>

struct machine {
    struct ranks *ranks;
    struct placement *placements; /* one a rank */
    const struct device *device;  /* this rank's */
    struct error why_cpu;         /* where --device auto found no GPU */
    struct transport *transport;
    bool is_borrowed; /* a copy, which opening and closing leave as it is */
    /* Or NULL. A search on a table joins it, and leaves its epochs to the machine's owner. */
    struct batch *shared_batch;
    pthread_mutex_t *joining; /* held to join it, since runs may begin on several threads */
};

/* These three are collective. Close the machine whatever the outcome. */
bool machine_open(struct machine *machine, struct ranks *ranks, const struct options *options,
                  struct error *err);
/* The device that this rank has among `ranks`, for it to work `alone`. */
bool machine_open_apart(struct machine *machine, struct ranks *ranks, struct ranks *alone,
                        const struct options *options, struct error *err);
/* Gives rank 0's options the islands and the population that suit the devices, unless set. */
void machine_fit(const struct machine *machine, struct options *options);
void machine_close(struct machine *machine);
