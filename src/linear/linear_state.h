/* What the files of the linear search share. */
#pragma once
#include "linear/island.h"
#include "mpi/ranks.h"
#include "search/status.h"

struct linear_search {
    struct search_settings settings;
    struct ranks *ranks;
    struct backend *backend;
    unsigned threads;
    double device_seconds;

    struct circuit netlist;
    struct affine_map map;
    struct walk_rules rules;
    /* Plain XORs that a walk accepts, and that are proved. `given` has no outputs if it does not.
     */
    struct circuit given, best;
    struct champion champion;

    struct search_status status;
    struct block own;
    struct linear_island *islands; /* the rank's own */
};

/* Of a circuit that a walk accepts; UINT32_MAX if it has no outputs. */
uint32_t rank_of(const struct circuit *plain);

/* Makes a copy the champion, if it is right, meets the goal and is better. */
void offer_to_champion(struct linear_search *search, const struct circuit *circuit);
/* The same for plain XORs that a walk accepts, which may also become `best`. False if they are
 * wrong. */
bool offer_plain(struct linear_search *search, const struct circuit *plain);
