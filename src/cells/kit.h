/* A technology in the terms of the kernels. */
#pragma once
#include "kernels/cell_visits.h"
#include "search/tuning.h"

/* Refuses cells that cannot build every function. Leaves a kit to free, even then. */
bool kit_init(struct cell_kit *kit, const struct technology *technology,
              const struct tuning *tuning, struct error *err);
void kit_free(struct cell_kit *kit);

/* The cost of a LUT, or of the cheapest way to join two signals. */
uint32_t typical_cost(const struct cell_kit *kit);

/* The temperature that a cycle of annealing begins with, and the thousandths of it that it loses.
 */
struct cooling {
    uint64_t first;
    uint32_t fall;
};

struct cooling cooling_for(const struct cell_kit *kit, const struct tuning *tuning, bool is_narrow);
