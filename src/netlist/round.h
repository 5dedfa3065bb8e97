/* A round is one use of one tool on the netlist, on all ranks. */
#pragma once
#include "core/deadline.h"
#include "kernels/random.h"
#include "mpi/ranks.h"
#include "netlist/readers.h"
#include "search/pricing.h"
#include "search/settings.h"

struct backend;

/* What stays the same from round to round. */
struct workshop {
    struct search_settings settings;
    struct pricing pricing; /* of AND and XOR nodes, with free inverters */
    struct ranks *ranks;
    struct backend *backend;
    unsigned threads;
    bool has_gpu;
};

/* Work is what a round would take on the machine that the islands were chosen for, in units of
 * about 10 ns. It is counted, and never timed. */
struct round {
    const struct circuit *netlist;
    uint32_t max_depth; /* of the nodes; 0 for none */
    struct stream stream;

    /* If it is done. All but the last are the same on every rank. */
    struct circuit result;
    uint64_t work, moves, windows;
    double device_seconds;
};

enum { WORK_STITCHED_GATE = 25, ISLANDS_A_GPU = 132, ISLANDS_A_HOST_CORE = 8 };

/* Only a GPU's islands have several walkers by default. */
static inline bool is_sized_for_gpu(const struct search_settings *settings)
{
    return settings->population > 1;
}

static inline uint32_t expected_gpus(const struct search_settings *settings)
{
    return greater(1, (settings->islands + ISLANDS_A_GPU / 2) / ISLANDS_A_GPU);
}

static inline uint32_t expected_cores(const struct search_settings *settings)
{
    return is_sized_for_gpu(settings) ? greater(2, settings->islands / ISLANDS_A_HOST_CORE)
                                      : settings->islands;
}

static inline uint32_t heat_to_temperature(const struct workshop *workshop, uint32_t heat)
{
    return (uint32_t)((uint64_t)heat * workshop->pricing.gate_cost / 1000);
}

static inline uint64_t workshop_price(const struct workshop *workshop, const struct circuit *nodes)
{
    return netlist_price(nodes, workshop->pricing.and_price, workshop->pricing.xor_price);
}

/* A stream for one of the round's steps. */
static inline struct stream next_stream(struct round *round)
{
    round->stream.counter++;
    return substream(round->stream, UINT32_MAX);
}
