/* Mapped circuits as words, for checkpoints and for other ranks. */
#pragma once
#include "core/network.h"
#include "netlist/words.h"

/* Restoring takes the numbers of ports from `outline`, and fails unless the network is valid in the
 * technology. It leaves one to free, even then. A zeroed network passes as such. */
bool pass_network(struct words *words, struct network *network, const struct network *outline,
                  const struct technology *technology);
