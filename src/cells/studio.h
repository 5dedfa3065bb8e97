/* What stays the same while mapped circuits are searched, and the visits that all ranks share. */
#pragma once
#include "kernels/cell_visits.h"
#include "mpi/ranks.h"
#include "netlist/words.h"
#include "search/settings.h"

struct studio {
    struct search_settings settings;
    struct cell_kit kit;
    struct visit_rows rows; /* of the whole table; no words if it is too long, or there is none */
    struct ranks *ranks;
    struct backend *backend;
    unsigned threads;
};

/* One epoch's work on some circuits. */
struct sitting {
    uint32_t max_delay; /* 0 for none */
    bool is_narrow;     /* those of the circuits that fit get narrow visits */
    struct stream stream;
    const struct deadline *deadline;
    uint64_t moves;
    double device_seconds;
};

/* Collective. Each rank makes its block of the visits, and all get all the results. */
enum outcome make_visits(const struct studio *studio, struct visit_order *orders, uint32_t count,
                         struct sitting *sitting, struct error *err);

/* Saves or restores one of some items. Restoring fails if its words are damaged. */
typedef bool item_passer(struct words *words, uint32_t index, void *items,
                         const struct technology *technology);
/* Collective. Each rank has made its block of the items, and gets the others. */
bool share_items(const struct studio *studio, item_passer *pass, void *items, uint32_t count,
                 struct error *err);

/* As visit_order.times has them; NULL if the delay is 0. The caller frees them. */
uint32_t *all_outputs_due(const struct network *network, uint32_t max_delay);
