/* An instance's islands on the back end. */
#pragma once
#include "search/state.h"

/* Gives a prepared instance its population, unless it has one. */
bool place_instance(struct instance *instance, struct error *err);

/* Ranks and weighs the walkers of these instances anew, and updates their islands' summaries. */
bool review_instances(struct backend *backend, struct instance *const *instances, size_t count,
                      struct error *err);
/* The same for those whose attempts have come to weigh their walkers otherwise. */
bool reweigh_instances(struct backend *backend, struct instance *const *instances, size_t count,
                       struct error *err);
