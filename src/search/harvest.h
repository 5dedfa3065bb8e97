/* Fetches the circuits of the last epoch that beat a champion, for all instances at once. */
#pragma once
#include "search/state.h"

/* Collective, after the census. */
bool harvest_epoch_bests(struct batch *batch, struct error *err);
