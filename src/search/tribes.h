/* The life of a tribe: it is founded, grows until it is right, cools in cycles of growing length,
 * and makes way for another once it has stalled. */
#pragma once
#include "search/state.h"

/* Sets up the tribes and deals the islands out to them. */
void found_society(struct search *search);
/* The same, for a run whose state is lost: each level's first tribe goes on from its champion. */
void found_society_on_champions(struct search *search);
/* Gives the back end the seeds of the tribes that begin in the coming epoch. */
bool plant_newborn_tribes(struct search *search, struct error *err);
/* Moves every tribe on, by the census of the epoch that has just ended. */
void advance_tribes(struct search *search);
/* How many islands each tribe should have awake. */
void share_islands(const struct search *search, uint32_t *shares);
