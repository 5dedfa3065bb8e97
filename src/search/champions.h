/* The best correct circuit of each level. */
#pragma once
#include "search/pricing.h"
#include "search/settings.h"
#include "search/status.h"

struct champions {
    const struct table *table;
    const struct goal *goal;
    const struct pricing *pricing;
    unsigned levels;
    struct champion of_level[MAX_LEVELS];
    uint32_t prices[MAX_LEVELS]; /* NO_PRICE until one is found */
};

/* Sets each level's bounds. What is pointed to must stay where it is. */
void champions_init(struct champions *champions, const struct table *table,
                    const struct search_settings *settings, const struct pricing *pricing);
void champions_free(struct champions *champions);

/* Takes a copy for each of the first `levels` levels that the circuit improves, if it has the
 * goal's gates and the level's depth. Its function is known to be right for all of those. */
void crown(struct champions *champions, const struct circuit *circuit,
           const struct pedigree *pedigree, unsigned levels);

/* For its own level only, though it may happen to meet others: the saved run did not know that. */
bool restore_champion(struct champions *champions, unsigned level, const struct champion *saved,
                      bool wins_ties, struct error *err);
