/* What each new attempt tries. */
#pragma once
#include "search/context.h"

/* For the attempt of a level that has this number. The first few cover the starts; later ones lean
 * towards the start that is winning. */
struct strategy draw_strategy(const struct context *context, unsigned level, uint32_t number);

/* `wanted` if the level has such a seed, or else the best stand-in. */
uint32_t usable_source(const struct context *context, unsigned level, uint32_t wanted);
