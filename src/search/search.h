/* The search: islands of circuits, spread over the ranks and advanced an epoch at a time.
 * The same table and settings give the same circuits at every epoch, on any back end and any number
 * of threads or ranks. Calls marked collective are made by every rank, in the same order. */
#pragma once
#include "core/goal.h"
#include "core/history.h"
#include "kernels/device.h"

struct ranks;
struct transport;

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
};

enum { DEFAULT_MIGRATION_INTERVAL = 64, DEFAULT_MIGRANTS = 1, DEFAULT_SELECTION_INTERVAL = 2 };

/* What suits one rank's device. `ranks_on_host` ranks share the host's cores. */
unsigned search_default_population(const struct device *device);
unsigned search_default_islands(const struct device *device, unsigned population,
                                unsigned ranks_on_host);

/* The same on every rank. */
struct search_status {
    uint64_t epochs, moves;
    /* Of the leading circuit that is still being grown; both 0 if none is. */
    uint32_t growing_gates;
    uint64_t wrong_rows;
    /* These two are this rank's own, since the process started. */
    double exchange_seconds;
    uint64_t bytes_sent;
};

/* The best circuit of a level, the same on every rank. */
struct champion {
    struct bounds bounds;
    bool found;
    struct circuit circuit; /* in the goal's gate set, with the table's port names */
    struct circuit_size size;
    struct pedigree pedigree;
    uint64_t revision; /* grows whenever the circuit changes */
};

struct search;

/* Collective. `from` is the user's circuit, or NULL; one that is wrong on the table is repaired.
 * The table, device, ranks and transport must outlive the search. Returns NULL on failure. */
struct search *search_create(const struct table *table, const struct search_settings *settings,
                             const struct circuit *from, const struct device *device,
                             struct ranks *ranks, struct transport *transport, struct error *err);
void search_destroy(struct search *search);

/* Collective. Takes milliseconds, or longer for circuits of many thousand gates. */
bool search_epoch(struct search *search, struct error *err);

const struct search_status *search_status(const struct search *search);
const struct champion *search_champion(const struct search *search, unsigned level);
/* No level can improve, because each has a circuit with no gates. */
bool search_exhausted(const struct search *search);
/* Describes one of this rank's islands (see ranks_block), counted from the rank's first. */
struct island_view search_island(const struct search *search, unsigned local_island);

/* Saving and resuming. The search's own state is opaque, and means something only to a search with
 * the same SEARCH_STATE_VERSION. The circuits beside it are for every later version. */
enum { SEARCH_STATE_VERSION = 1 };

struct blob {
    void *bytes; /* the holder frees it */
    size_t size;
};

struct member {
    struct circuit circuit; /* AND and XOR gates, unnamed; may be right on its sample only */
    struct blob state;
};

/* What all ranks share. */
struct blob search_export_state(const struct search *search);
/* Fills `population` members for each of this rank's islands. */
bool search_export_members(struct search *search, struct member *members, struct error *err);

struct saved_search {
    uint64_t epochs, moves;
    const struct champion *champions; /* one a level; found, circuit and pedigree are read */
    unsigned state_version;
    struct blob state;
    const struct member *members; /* of this rank's islands */
};

/* Collective, on a search just created with the saved run's table, settings and `from` circuit.
 * With this version's state it goes on exactly as the saved run would have. With another's it goes
 * on from the champions. Validates all that it is given. */
bool search_import(struct search *search, const struct saved_search *saved, struct error *err);
