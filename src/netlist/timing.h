/* A bound on depth, shared out among pieces that change at the same time. Each node gets a time: a
 * level that it will not exceed. Pieces keep to the times of their roots, and rely on those of
 * their leaves, so together they keep the bound. */
#pragma once
#include "kernels/random.h"
#include "netlist/piece.h"

struct timing {
    uint32_t *times;  /* by node; NULL if there is no bound */
    bool *is_overdue; /* by node: it lies on a path that is over the bound */
};

/* A netlist that is over the bound gets no deeper. `max_depth` is 0 for none. */
struct timing timing_for(const struct circuit *netlist, const struct pieces *pieces,
                         uint32_t max_depth, struct stream stream);
void timing_free(struct timing *timing);

/* The times of the constant, the leaves and then the roots, or NULL if there is no bound. With
 * `urging`, overdue roots are asked for a level sooner. The caller frees them. */
uint32_t *piece_times(const struct timing *timing, const struct piece *piece, bool urging);
bool result_is_on_time(const struct timing *timing, const struct piece *piece,
                       const struct circuit *result);

/* The level of each node, given those of the constant and the inputs, or 0 for them if `arrivals`
 * is NULL. The caller frees them. */
uint32_t *node_levels(const struct circuit *circuit, const uint32_t *arrivals);
