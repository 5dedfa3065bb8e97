/* Proves the moves of a sweep by SAT.
 *
 * Each node has a variable for its value, and one that may be true only where a reader demands the
 * node. Demands are never taken back during a sweep, so one solver serves many moves, and no
 * fan-out is copied. A node whose demands are left out counts as always demanded, which is safe. */
#pragma once
#include "netlist/patterns/pool.h"
#include "netlist/solver.h"

struct miter {
    struct solver solver;
    const struct deadline *deadline;
    int *value_of, *demanded_of; /* by node; 0 until it is needed */
    bool *has_demands;           /* by node: its demands are in the solver */
    uint32_t *pending, *above;
    struct assigned_input *inputs; /* those in the solver */
    uint32_t num_inputs, refutations;
};

struct miter miter_new(uint32_t room, const struct deadline *deadline);
void miter_free(struct miter *miter);
/* Before the nodes get other meanings. */
void miter_forget(struct miter *miter, struct pattern_sweep *sweep);
void miter_forget_node(struct miter *miter, uint32_t node);

/* Can `literal` differ from `node` where that is demanded? If so, the pool learns how. All of the
 * node's demands have been made. */
enum answer miter_find_difference(struct miter *miter, struct pattern_sweep *sweep, uint32_t node,
                                  uint32_t literal);
