/* Which of a colony's walkers make way for copies of others. */
#pragma once
#include "cells/walkers.h"

/* Selection and migration, if they are due after this epoch of a cycle. */
void exchange_walkers(struct colony *colony, const struct studio *studio, bool is_narrow,
                      struct stream *stream);
/* The worse half of the islands begin again from the better half, or from a seed that waits. */
void end_cycle(struct colony *colony, const struct studio *studio, struct stream *stream);
