/* What each new attempt tries. */
#pragma once
#include "search/state.h"

/* For the level's next attempt. The first few cover the starts; later ones lean towards the start
 * that made the champion. */
struct strategy draw_strategy(const struct instance *instance, unsigned level);
