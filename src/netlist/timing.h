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

/* `bound` is NULL for none. Else it has the levels at which the constant and the inputs arrive, and
 * then those at which the outputs are due. An output that is late gets no later. About
 * `piece_levels` of a path lie in one piece. */
struct timing timing_for(const struct circuit *netlist, const uint32_t *bound,
                         const struct pieces *pieces, uint32_t piece_levels, struct stream stream);
void timing_free(struct timing *timing);

/* The piece's own bound, as timing_for takes it. With
 * `urging`, overdue roots are asked for a level sooner. The caller frees them. */
uint32_t *piece_times(const struct timing *timing, const struct piece *piece, bool urging);
bool result_is_on_time(const struct timing *timing, const struct piece *piece);

/* The level of each node, given those of the constant and the inputs, or 0 for them if `arrivals`
 * is NULL. The caller frees them. */
uint32_t *node_levels(const struct circuit *circuit, const uint32_t *arrivals);
/* The latest level of each node that keeps the bound, as the gates above it stand. The caller frees
 * them. */
int32_t *node_dues(const struct circuit *netlist, const uint32_t *bound);
