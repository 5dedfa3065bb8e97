/* An island of the linear search. It lives in cycles: its walkers begin from one circuit, cool
 * down together, and are selected among themselves on the way. */
#pragma once
#include "core/deadline.h"
#include "kernels/linear_walks.h"
#include "linear/matrix.h"
#include "search/settings.h"

/* What a cycle has drawn, and how far it is. */
struct cycle {
    uint32_t age, epochs;
    uint32_t first_cold, last_cold; /* halvings of the odds of adding a gate, in 256ths */
    uint32_t local_odds, swap_odds;
};

struct linear_island {
    struct cycle cycle;      /* is over once its age is its epochs */
    struct circuit *walkers; /* NULL before the first cycle, and for another rank's island */
};

/* What a cycle can begin from. `given` may have no outputs, and is then left out. */
struct cycle_sources {
    const struct matrix *matrix;
    uint32_t max_depth;
    const struct circuit *given, *best;
};

/* Draws the cycle that island `index` begins at this epoch, and returns its first circuit. */
struct circuit cycle_begin(struct cycle *cycle, const struct cycle_sources *sources,
                           const struct search_settings *settings, uint64_t epoch, unsigned index,
                           struct stream stream, const struct deadline *deadline);

/* For one epoch of a walker. */
struct walk_task cycle_task(const struct cycle *cycle, const struct circuit *walker,
                            const struct tuning *tuning, struct stream stream);

void island_select(struct linear_island *island, const struct search_settings *settings,
                   struct stream stream);
void island_free(struct linear_island *island, unsigned population);
