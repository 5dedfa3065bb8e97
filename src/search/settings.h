/* What decides a search's circuits, besides its table and the circuit that it is given. */
#pragma once
#include "core/goal.h"
#include "core/history.h"
#include "kernels/device.h"
#include "search/tuning.h"

enum topology { TOPOLOGY_RING, TOPOLOGY_TORUS, TOPOLOGY_RANDOM, TOPOLOGY_NONE };

enum { MAX_LEVELS = 8, MAX_POPULATION = 1024, MAX_ISLANDS = 1 << 20 };

struct search_settings {
    struct goal goal;
    /* 1, or up to MAX_LEVELS for a Pareto front. Level 0 has the goal's own bounds. */
    unsigned levels;
    uint64_t seed;
    unsigned islands;    /* over all ranks; a rank may have none */
    unsigned population; /* circuits of each island */
    enum start start;    /* START_MIXED, or the only one to use */
    enum topology topology;
    unsigned migration_interval, migrants; /* epochs; circuits */
    unsigned selection_interval;           /* epochs; 0 turns global selection off */
    struct tuning tuning;
};

/* The user's circuits, either of which may be NULL. No result is worse than one that meets the
 * goal, whatever the islands start from. */
struct given_circuits {
    const struct circuit *from; /* to start from; repaired if it is wrong */
    const struct circuit
        *netlist; /* known to be right on every row; the start if there is no other */
};

/* Whether the search may go on from a circuit of this origin. One that --start leaves out is only
 * the result to beat. */
static inline bool start_is_allowed(enum start wanted, uint32_t origin)
{
    return wanted == START_MIXED || wanted == origin;
}

static inline bool start_takes_circuit(enum start start)
{
    return start_is_allowed(start, START_CIRCUIT);
}

enum { DEFAULT_MIGRATION_INTERVAL = 64, DEFAULT_MIGRANTS = 1, DEFAULT_SELECTION_INTERVAL = 2 };

/* What suits one rank's device. `cores` is the rank's share of those that it may run on. */
unsigned search_default_population(const struct device *device);
unsigned search_default_islands(const struct device *device, unsigned population, unsigned cores);
