/* Gives every rank the results of all visits. */
#pragma once
#include "netlist/visit_plan.h"

/* Collective. A zeroed result stays so. */
bool share_results(struct ranks *ranks, const struct visits *visits, struct error *err);
