/* What stays the same while mapped circuits are searched, and the visits that all ranks share. */
#pragma once
#include "kernels/cell_visits.h"
#include "mpi/ranks.h"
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
    struct stream stream;
    const struct deadline *deadline;
    uint64_t moves;
    double device_seconds;
};

/* Collective. Each rank makes its block of the visits, and all get all the results. */
enum outcome make_visits(const struct studio *studio, const struct visit_order *orders,
                         uint32_t count, struct sitting *sitting, struct error *err);
