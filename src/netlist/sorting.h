/* Makes a circuit from gates that are in no order. */
#pragma once
#include "core/circuit.h"
#include "kernels/random.h"

/* The gate that only passes a literal on. */
static inline struct gate alias_of(uint32_t literal)
{
    return (struct gate){literal, literal, GATE_AND};
}

struct unsorted {
    const struct circuit *outline; /* has the numbers of ports, and the outputs' literals */
    const struct gate *gates;      /* AND and XOR, by node */
    uint32_t nodes;
    /* Is told the nodes of each loop that the walk meets. May be NULL if there can be none. */
    void (*on_loop)(const uint32_t *nodes, uint32_t count, void *context);
    void *context;
};

/* The gates that the outputs need, with equal ones shared, in a random depth-first order, which
 * keeps neighbours close. Zeroed if there is a loop. */
struct circuit sort_gates(const struct unsorted *unsorted, struct stream stream);
