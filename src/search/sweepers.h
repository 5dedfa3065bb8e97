/* The sweepers' lives: they are founded on the best starts, and after each pulse the offspring of
 * the better ones replace the worse. */
#pragma once
#include "search/context.h"
#include "search/sweeper.h"

/* Whether the champion of the first level is one for sweeps. */
bool sweeps_are_due(const struct context *context);

/* What sweepers are compared by. One that is too deep to be a result counts double. */
uint64_t sweeper_cost(const struct context *context, const struct circuit *nodes);

/* After the starts are built, and after every epoch: founds the sweepers, ends a pulse, or lets
 * them rest. */
void advance_sweepers(struct sweepers *sweepers, const struct context *context);
void sweepers_free(struct sweepers *sweepers);
