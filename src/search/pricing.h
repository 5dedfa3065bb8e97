/* The user's gate set as the kernels see it: prices, and ways to build AND and XOR nodes. */
#pragma once
#include "core/goal.h"
#include "kernels/problem.h"

struct pricing {
    uint32_t prices[NUM_GATE_TYPES]; /* the user's costs, scaled; never 0 */
    uint32_t and_price, xor_price;   /* of the cheapest way to each, inverters aside */
    uint32_t gate_cost;              /* of a typical gate: the unit of temperatures and penalties */
    bool has_xor;
    bool flexible[NUM_GATE_TYPES]; /* the set has its complement too, at the same price */
    struct library library;
};

void pricing_init(struct pricing *pricing, const struct gate_set *set);

/* The price of a circuit that has only the set's gates. */
uint32_t pricing_total(const struct pricing *pricing, const struct circuit *circuit);

/* Builds a circuit of AND and XOR gates from the set's gates, as the kernels have measured it.
 * `genes` has one for each gate, or is NULL. */
struct circuit build_from_mappings(const struct pricing *pricing, const struct circuit *nodes,
                                   const uint8_t *genes);
