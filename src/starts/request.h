/* What a construction is asked for. */
#pragma once
#include "core/deadline.h"
#include "core/goal.h"

/* What an AND and an XOR cost in a gate set, in small numbers. An XOR is `used` if the set has one
 * that is no dearer than building it; if not, it costs what its ANDs do. */
struct node_costs {
    unsigned of_and, of_xor;
    bool use_xor;
};

struct node_costs node_costs_of(const struct gate_set *set);
/* Of a circuit of AND and XOR gates. */
uint64_t nodes_cost(const struct circuit *nodes, struct node_costs costs);

struct start_request {
    const struct table *table;
    const struct goal *goal;
    uint64_t seed;
    uint32_t most_gates; /* a construction may give up past these */
    /* The circuits at hand that are right for the goal, whatever their depth. */
    const struct circuit *const *earlier;
    unsigned num_earlier;
    /* Once it has passed, a construction returns soon, and what it returns means nothing. */
    const struct deadline *deadline;
    struct error *why_not; /* for a construction whose failure shows that no circuit exists */
};
