/* Gives every rank the results that the others have made. */
#pragma once
#include "mpi/ranks.h"
#include "netlist/piece.h"

/* Collective. Result i is for piece i modulo their number, or zeroed. Each rank has made those of
 * its block (ranks_block), and gets the rest. */
bool share_results(struct ranks *ranks, const struct pieces *pieces, struct circuit *results,
                   uint32_t count, struct error *err);
