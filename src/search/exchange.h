/* What passes between islands after an epoch. */
#pragma once
#include "search/state.h"

/* Collective. Global selection and then migration, for each instance in which they are due. */
bool exchange_between_islands(struct batch *batch, struct error *err);
