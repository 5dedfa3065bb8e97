/* The search for a variable order, by sifting and restarts. */
#pragma once
#include "starts/expansion/diagram.h"
#include "starts/expansion/expansion.h"

enum { MAX_PLANS = 6 };

struct plans {
    unsigned count;
    struct plan plan[MAX_PLANS];
    uint32_t gates[MAX_PLANS]; /* estimated, in rising order */
};

/* Gives at least one plan for a full table. `effort` is counted in diagram nodes rebuilt. */
struct plans search_plans(const struct table *table, enum expansion_style style, bool use_xor,
                          uint64_t seed, int64_t effort);
