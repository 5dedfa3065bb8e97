/* What a run remembers of how it went. Checkpoints store the enums' numbers. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum start { START_MIXED, START_NOTHING, START_EXPANSION, START_CIRCUIT };

enum hop_kind { HOP_MIGRATION, HOP_SELECTION };

/* A circuit's ancestor was copied from one island to another. */
struct hop {
    uint32_t epoch, from, to;
    uint32_t kind; /* enum hop_kind */
};

enum { PEDIGREE_HOPS = 16 };

/* Where a circuit comes from. */
struct pedigree {
    uint32_t start;       /* enum start */
    uint32_t birth_epoch; /* when its line was started */
    uint32_t island;      /* where it is, or was found */
    uint32_t num_hops;    /* hop n is kept at n % PEDIGREE_HOPS, so only the latest are known */
    struct hop hops[PEDIGREE_HOPS];
};

/* An island's leading circuit at the end of an epoch. */
struct island_view {
    enum start start;
    unsigned level;
    uint32_t gates, sample_rows;
    uint32_t temperature_thousandths;
    bool correct; /* on the whole table, at its last check */
};
