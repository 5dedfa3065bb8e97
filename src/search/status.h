/* What an instance shows of itself. */
#pragma once
#include "core/goal.h"
#include "core/history.h"

/* The same on every rank, once the instance is prepared. */
struct search_status {
    bool prepared;
    unsigned starts_built; /* tuning.starts with this value leaves the same champions */
    uint64_t epochs, moves;
    uint64_t leader_moves; /* of sweeps, and of the attempts that held the best price; not saved */
    /* Of the leading circuit that is still being grown; both 0 if none is. */
    uint32_t growing_gates;
    uint64_t wrong_rows;
    uint64_t sweep_bytes_lacking; /* if not 0, sweeps need these and are left out */
};

/* The best circuit of a level. */
struct champion {
    struct bounds bounds;
    bool found;
    struct circuit circuit; /* in the goal's gate set, with the table's port names */
    struct circuit_size size;
    struct pedigree pedigree;
    uint64_t revision; /* grows whenever the circuit changes */
};

/* A rank's own migration and global selection so far. */
struct traffic {
    double seconds;
    uint64_t bytes_sent;
};
