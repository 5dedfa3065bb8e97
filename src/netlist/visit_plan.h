/* The visits of a round. A visit is the work on one copy of a part. */
#pragma once
#include "mpi/ranks.h"
#include "netlist/timing.h"

struct visits {
    struct pieces parts;
    struct timing timing;
    uint32_t count;
    struct block own;        /* this rank's visits */
    struct circuit *results; /* by visit; the caller makes its own, if any, proved and on time */
};

/* The visits to one part are neighbours. */
static inline struct piece *visited_part(const struct visits *visits, uint32_t visit)
{
    return visits->parts.all + (uint64_t)visit * visits->parts.count / visits->count;
}
