/* An instance is one problem under search: a table and a goal, the attempts at it, and its best
 * circuits. It lives in a batch, which evolves it. The same table and settings give the same
 * circuits at every epoch: alone or among others, on any back end, threads and ranks. */
#pragma once
#include "core/deadline.h"
#include "search/settings.h"
#include "search/status.h"

struct instance;

/* Builds the starts and encodes the table, on the host and with no other rank. Instances can be
 * prepared on several threads at once. Stopped, it has the champions of the starts that were
 * finished, can be saved, and goes on from there when called again. */
enum outcome instance_prepare(struct instance *instance, const struct deadline *deadline,
                              struct error *err);

const struct search_status *instance_status(const struct instance *instance);
const struct champion *instance_champion(const struct instance *instance, unsigned level);
/* No level can improve, because each has a circuit with no gates. */
bool instance_exhausted(const struct instance *instance);
/* Describes one of this rank's islands (see ranks_block), counted from the rank's first. */
struct island_view instance_island(const struct instance *instance, unsigned local_island);
