/* Seeds are the circuits that attempts begin from: the user's, and the starts that were built. */
#pragma once
#include "core/deadline.h"
#include "search/champions.h"

/* What an attempt begins from. Any other number is that of a construction. The champion is taken as
 * it is at the time. Checkpoints store these. */
enum { SOURCE_NOTHING = 0, SOURCE_USER = 1, SOURCE_CHAMPION = 4 };

static inline enum start source_start(uint32_t source)
{
    if (source == SOURCE_NOTHING)
        return START_NOTHING;
    return source == SOURCE_USER ? START_CIRCUIT : START_EXPANSION;
}

struct seed {
    uint32_t source;
    struct circuit nodes; /* AND and XOR gates */
    uint8_t *genes;       /* or NULL */
    uint32_t price;
    bool exact;                      /* on every row */
    bool for_bounds;                 /* it was made for the bounds of its levels */
    unsigned first_level, end_level; /* it serves these; none, if it is too large or unwanted */
    unsigned levels_met;             /* its function is right for this many, from the first */
};

struct seeds {
    struct seed *all;
    unsigned count;
    unsigned steps_done;   /* each is a construction and a level */
    unsigned starts_built; /* the steps that applied */
};

/* Makes those that are missing, and offers each to the champions. */
enum outcome sow_seeds(struct seeds *seeds, const struct search_settings *settings,
                       const struct given_circuits *given, struct champions *champions,
                       const struct deadline *deadline, struct error *err);
void seeds_free(struct seeds *seeds);

/* NULL if that source has none for the level. */
const struct seed *find_seed(const struct seeds *seeds, uint32_t source, unsigned level);
/* The level's built seeds: the cheapest exact one, those made for its bounds, and then the others
 * by price. Returns how many. */
enum { MAX_BUILT_SEEDS = 16 };
unsigned rank_built_seeds(const struct seeds *seeds, unsigned level, const struct seed **ranked);
/* The most gates that a growing circuit could need, to judge by the seeds. */
uint32_t room_to_grow(const struct seeds *seeds, uint32_t max_gates);
