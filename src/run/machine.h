/* The ranks' devices, and the transport between them. */
#pragma once
#include "mpi/placement.h"
#include "mpi/transport.h"
#include "run/options.h"

struct machine {
    struct ranks *ranks;
    struct placement *placements; /* one a rank */
    const struct device *device;  /* this rank's */
    struct error why_cpu;         /* where --device auto found no GPU */
    struct transport *transport;
};

/* Both collective. Close the machine whatever the outcome. */
bool machine_open(struct machine *machine, struct ranks *ranks, const struct options *options,
                  struct error *err);
/* Gives rank 0's options the islands and the population that suit the devices, unless set. */
void machine_fit(const struct machine *machine, struct options *options);
void machine_close(struct machine *machine);
