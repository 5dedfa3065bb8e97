/* The inside of an instance and of a batch, for the files that prepare, advance and save them. */
#pragma once
#include "kernels/backend.h"
#include "kernels/sweeps.h"
#include "search/census.h"
#include "search/sweep_schedule.h"
#include "search/sweepers.h"

/* The sweeps of an epoch that may yet be dropped. */
struct swept {
    struct allowance allowance;
    struct circuit circuits[MAX_SWEEPERS];
    uint64_t moves;
};

struct instance {
    struct batch *batch;
    struct search_settings settings;
    const struct table *table;
    struct given_circuits given;
    struct search_status status;

    struct pricing pricing;
    struct champions champions;
    struct seeds seeds;
    struct encoding encoding; /* from here on, only once it is prepared */
    struct archipelago archipelago;
    struct local_islands local;
    bool placed; /* on the back end, with this number: */
    uint32_t population;
    uint32_t half_lives[MAX_ATTEMPTS]; /* by which its walkers were last weighed */
    struct sweepers sweepers;
    struct sweep_table sweep_table; /* placed by the first sweep */
    struct swept swept;
};

struct batch {
    struct ranks *ranks;
    struct transport *transport;
    const struct device *device;
    struct backend *backend;
    struct instance **instances;
    size_t count;
    struct traffic traffic;
    uint64_t sweep_bytes; /* of the device's memory; 0 before the first epoch */
};

static inline struct context context_of(const struct instance *instance)
{
    const struct search_settings *settings = &instance->settings;
    const struct schedule schedule = {
        .tuning = &settings->tuning,
        .epoch = instance->status.epochs,
        .walkers = (uint64_t)settings->islands * settings->population,
        .gate_cost = instance->pricing.gate_cost,
        .cheapest_cost = lesser(instance->pricing.and_price, instance->pricing.xor_price),
        .bounded = instance->encoding.problem.numeric || settings->goal.bounds.max_depth ||
                   settings->goal.bounds.max_and_depth};
    return (struct context){settings,
                            &settings->tuning,
                            &instance->encoding,
                            &instance->seeds,
                            &instance->champions,
                            schedule,
                            instance->status.epochs,
                            instance->status.sweep_bytes_lacking != 0};
}
