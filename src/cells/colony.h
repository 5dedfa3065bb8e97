/* The mapped circuits that are annealed under one bound on delay. They cool in cycles. Each island
 * has its own heat, and at a cycle's end the better islands replace the worse, heat and all. */
#pragma once
#include "cells/advance.h"
#include "cells/walkers.h"

/* Collective. Gives a copy of the best circuit that it met. The colony has
 * had a seed. An epoch that is not done changes nothing. */
enum outcome colony_epoch(struct colony *colony, const struct studio *studio,
                          struct sitting *sitting, struct network *best, struct error *err);
void colony_free(struct colony *colony);

/* Whether its walkers are such as colony_epoch leaves. */
bool colony_is_sound(const struct colony *colony, const struct studio *studio);
