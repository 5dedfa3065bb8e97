/* How a round divides its work. All ranks cut the netlist into the same parts, each improves its
 * share, and all stitch the same results. A visit is the work on one copy of a part. */
#pragma once
#include "netlist/round.h"
#include "netlist/timing.h"

struct visits {
    struct pieces parts;
    struct timing timing;
    uint32_t count;
    struct block own;        /* this rank's visits */
    struct circuit *results; /* by visit; the caller makes its own, if any, proved and on time */
};

/* Cuts the netlist, which has at least so many gates, into `parts`, and spreads `count` visits over
 * `visited` of them. */
struct visits plan_visits(const struct workshop *workshop, struct round *round, uint32_t parts,
                          uint32_t visited, uint32_t count);

/* The visits to one part are neighbours. */
static inline struct piece *visited_part(const struct visits *visits, uint32_t visit)
{
    return visits->parts.all + (uint64_t)visit * visits->parts.count / visits->count;
}

/* Collective, and frees the visits. If all ranks are done, stitches the cheapest result of each
 * part into the round's, and sums the round's moves and windows. */
enum outcome end_visits(const struct workshop *workshop, struct visits *visits, struct round *round,
                        enum outcome own, struct error *err);
