/* A colony's circuits, and how they compare. */
#pragma once
#include "cells/patterns.h"
#include "cells/studio.h"

enum {
    USUAL_HEAT = 1000,
    LEAST_HEAT = 400,
    MOST_HEAT = 2500,
    HEAT_STEP = 12, /* percent */
    LONGEST_CYCLE = 1 << 20
};

struct cell_walker {
    struct network network;
    uint32_t heat; /* in thousandths of the usual */
    bool is_new;   /* its island began this cycle from a seed */
};

struct colony {
    struct cell_walker *walkers; /* by island; none before its first epoch */
    uint32_t max_delay;          /* 0 for none */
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

uint32_t count_walkers(const struct colony *colony);
/* Whether a visit can take it on the whole table. */
bool fits_whole(const struct studio *studio, const struct network *network);
uint32_t draw_heat_near(uint32_t heat, uint32_t percent, struct stream *stream);
/* Gives the walker a copy. */
void put_walker(struct cell_walker *walker, const struct network *network, uint32_t heat);
