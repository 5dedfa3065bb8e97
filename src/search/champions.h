/* The best correct circuit of each level, and the circuits that the search begins with. */
#pragma once
#include "search/state.h"

/* Sets each level's bounds, builds the sources and takes the first champions from them. */
bool prepare_sources(struct instance *instance, const struct circuit *from, struct error *err);

/* For its own level only, though it may happen to meet others: the saved run did not know that. */
bool restore_champion(struct instance *instance, unsigned level, const struct champion *saved,
                      struct error *err);

bool champion_can_seed(const struct instance *instance, unsigned level);

/* Collective. Fetches those best circuits of the last epoch that beat a champion. */
bool collect_epoch_bests(struct instance *instance, struct error *err);
