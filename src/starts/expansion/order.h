/* The search for a variable order, by sifting and restarts. */
#pragma once
#include "starts/expansion/diagram.h"

enum { MAX_PLANS = 6 };

struct plans {
    unsigned count;
    struct plan plan[MAX_PLANS];
    uint32_t costs[MAX_PLANS]; /* estimated, in rising order */
};

struct order_request {
    bool davio; /* besides Shannon's splits */
    struct node_costs costs;
    uint64_t seed;
    int64_t effort; /* in diagram nodes rebuilt */
    const struct deadline *deadline;
};

/* Gives at least one plan for a full table. */
struct plans search_plans(const struct table *table, const struct order_request *request);
