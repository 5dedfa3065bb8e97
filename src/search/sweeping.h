/* The sweepers' part of an epoch. Each rank sweeps a block of them, and then all learn the results.
 */
#pragma once
#include "search/state.h"

/* Sweeps copies, which it leaves in instance.swept. Nothing else changes until take_in_sweeps. */
enum outcome sweep_instance(struct instance *instance, const struct deadline *deadline,
                            struct error *err);
/* Collective. */
bool take_in_sweeps(struct instance *instance, struct error *err);
void drop_sweeps(struct instance *instance);
