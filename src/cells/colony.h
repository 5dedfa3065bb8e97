/* The mapped circuits that are annealed under one bound on delay. They cool in cycles. Each island
 * has its own heat, and at a cycle's end the better islands replace the worse, heat and all. */
#pragma once
#include "cells/advance.h"

struct cell_walker {
    struct network network;
    uint32_t heat; /* in thousandths of the usual */
};

struct colony {
    uint32_t max_delay;          /* 0 for none */
    struct cell_walker *walkers; /* by island; none before its first epoch */
    uint32_t islands, population;
    bool uses_windows;
    struct patterns patterns;   /* with no columns, unless it also works on patterns */
    uint32_t cycle_epochs, age; /* of the present cycle */
    struct network seed;        /* that waits for the cycle's end; may be zeroed */
};

/* The least late comes first, and of those the cheapest. */
struct standing {
    uint64_t lateness, cost;
};

struct standing standing_of(const struct network *network, const struct technology *technology,
                            uint32_t max_delay);
bool stands_better(struct standing a, struct standing b);

/* Collective. Gives a copy of the best circuit that it met. The colony has
 * had a seed. An epoch that is not done changes nothing. */
enum outcome colony_epoch(struct colony *colony, const struct studio *studio,
                          struct sitting *sitting, struct network *best, struct error *err);
void colony_free(struct colony *colony);

/* Whether its walkers are such as colony_epoch leaves. */
bool colony_is_sound(const struct colony *colony, const struct studio *studio);
