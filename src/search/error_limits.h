/* A level's bounds on error, as the kernels hold a circuit to them. */
#pragma once
#include "search/context.h"

/* Whether the bounds leave it to each walker to find how wrong a row of its sample may be. */
bool bounds_need_totals(const struct bounds *bounds);

/* Whether the table is so large that moves are screened on a part of it (operators/screens.h). */
bool needs_screens(const struct context *context);

void set_error_limits(const struct context *context, const struct attempt *attempt,
                      struct job *job);
/* Sets the tolerance and the strictness that a seed begins with. */
void set_first_leeway(const struct context *context, unsigned level, struct walker *walker);
