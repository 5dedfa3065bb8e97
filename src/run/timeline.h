/* Some islands at some epochs, which a checkpoint keeps for the report. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "mpi/ranks.h"
#include "search/instance.h"

bool timeline_is_due(uint64_t epoch);
/* Collective. Adds the islands as they are now to rank 0's record, and thins out older frames. */
void timeline_add(struct checkpoint *record, struct ranks *ranks, const struct instance *instance);
