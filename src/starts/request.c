#include "starts/request.h"

#include "core/gate_form.h"

enum { DEAREST = 64 };

#define ABSENT UINT32_MAX

static uint64_t cheapest_cost(const struct gate_set *set, bool is_xor)
{
    uint32_t cheapest = ABSENT;
    for (enum gate_type type = 0; type < GATE_NOT; type++)
        if (set->has[type] && gate_form((struct gate){0, 0, type}).is_xor == is_xor &&
            set->cost[type] < cheapest)
            cheapest = set->cost[type];
    return cheapest;
}

static unsigned scaled(uint64_t cost, uint64_t dearest)
{
    return dearest && cost * DEAREST >= dearest ? (unsigned)(cost * DEAREST / dearest) : 1;
}

struct node_costs node_costs_of(const struct gate_set *set)
{
    const uint64_t of_and = cheapest_cost(set, false), of_xor = cheapest_cost(set, true);
    /* Where inverters count, an XOR takes a gate more. */
    if (of_xor == ABSENT || of_xor > (set->free_inverters ? 3 : 4) * of_and)
        return (struct node_costs){1, 3, false};
    const uint64_t dearest = of_and > of_xor ? of_and : of_xor;
    return (struct node_costs){scaled(of_and, dearest), scaled(of_xor, dearest), true};
}

uint64_t nodes_cost(const struct circuit *nodes, struct node_costs costs)
{
    uint64_t cost = 0;
    for (uint32_t g = 0; g < nodes->num_gates; g++)
        cost += nodes->gates[g].type == GATE_XOR ? costs.of_xor : costs.of_and;
    return cost;
}
