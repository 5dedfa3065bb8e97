/* The ways to build a circuit from a table with no search. Each gives a start: a circuit that
 * attempts can begin from. The effort is counted, so a start depends on its request alone. */
#pragma once
#include "starts/request.h"

/* A start that is made for a bound is built again for each value that the bound has. */
enum made_for { FOR_ANY_BOUNDS, FOR_ERROR_BOUND, FOR_DEPTH_BOUND };

struct construction {
    const char *name;
    bool (*applies)(const struct table *table, const struct goal *goal);
    /* Gives a circuit that meets the goal's function, of any gates, or returns false. */
    bool (*build)(const struct start_request *request, struct circuit *circuit);
    /* Checkpoints store it, so it is never reused. 0, 1 and 4 are the search's own sources. */
    unsigned number;
    enum made_for made_for;
    unsigned needs; /* if not 0, it is tried only where that construction succeeded */
    bool decisive;  /* its failure leaves the reason why no exact circuit exists */
};

/* In the order of building: the quick ones first, so that a short run has a result. */
extern const struct construction constructions[];
extern const unsigned num_constructions;
