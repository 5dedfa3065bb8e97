/* Options that are given more than once. Lists add up; of other values the later one counts, and
 * the user is told of what is dropped. */
#pragma once
#include "core/warning.h"
#include "run/options.h"

struct repeats {
    struct warner warner;
    char *last_cost; /* the latest --cost by itself; g_free it */
};

/* As option_set. `outranks` if an earlier value is from a place that this one is meant to override,
 * which needs no warning. */
bool repeats_set(struct repeats *repeats, struct options *options, enum option_id id,
                 const char *text, bool outranks, struct error *err);
/* Once all are read: drops the earlier costs if they were for a gate set that was replaced. */
void repeats_settle_costs(const struct repeats *repeats, struct options *options);
