/* How a round divides its work. All ranks cut the netlist into the same parts, each improves its
 * share, and all stitch the same results. */
#pragma once
#include "netlist/round.h"
#include "netlist/visit_plan.h"

/* Cuts the netlist, which has at least so many gates, into `parts`, and spreads `count` visits over
 * `visited` of them. */
struct visits plan_visits(const struct workshop *workshop, struct round *round, uint32_t parts,
                          uint32_t visited, uint32_t count);

/* Collective, and frees the visits. If all ranks are done, stitches the cheapest result of each
 * part into the round's, and sums the round's moves and windows. */
enum outcome end_visits(const struct workshop *workshop, struct visits *visits, struct round *round,
                        enum outcome own, struct error *err);
