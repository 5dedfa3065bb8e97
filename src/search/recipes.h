/* What each new tribe tries. */
#pragma once
#include "search/state.h"

/* For the level's next tribe. The first few cover the starts; later ones lean towards the start
 * that made the champion. */
struct recipe draw_recipe(const struct search *search, unsigned level);
