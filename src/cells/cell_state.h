/* The inside of a search on mapped circuits. */
#pragma once
#include "cells/colony.h"
#include "search/status.h"

struct cell_search {
    struct studio studio;
    struct ports ports;
    bool has_table;
    struct search_status status;
    struct colony colonies[MAX_LEVELS];
    struct champion champions[MAX_LEVELS];
    double device_seconds;
};

/* Crowns a copy at each level whose bound it meets and whose champion it beats. */
void offer_network(struct cell_search *search, const struct network *network);
/* Places the bounds of a front between the delays of its cheapest and its quickest circuit. */
void spread_levels(struct cell_search *search);
/* Gives the level's champion the bound of its colony. */
void show_bound(struct cell_search *search, unsigned level);
void crown_network(struct cell_search *search, unsigned level, const struct network *network);
