/* The life of an attempt: it is founded, grows until it is right, cools in cycles of growing
 * length, and makes way for another once it has stalled. */
#pragma once
#include "search/state.h"

/* Sets up the attempts and deals the islands out to them. */
void found_archipelago(struct instance *instance);
/* The same, for a run whose state is lost: each level's first attempt goes on from its champion. */
void found_archipelago_on_champions(struct instance *instance);
/* Gives the back end the seeds of the attempts that begin in the coming epoch. */
bool plant_fresh_attempts(struct instance *instance, struct error *err);
/* Moves every attempt on, by the census of the epoch that has just ended. */
void advance_attempts(struct instance *instance);
/* How many islands each attempt should have awake. */
void share_islands(const struct instance *instance, uint32_t *shares);
