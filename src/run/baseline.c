#include "run/baseline.h"

#include "search/pricing.h"

static struct circuit_size in_two_input_gates(const struct circuit *circuit,
                                              const struct gate_set *set)
{
    struct circuit_size size = circuit_measure(circuit, set);
    if (!set->free_inverters && (size.in_set || !gate_set_is_complete(set)))
        return size;
    struct pricing pricing;
    pricing_init(&pricing, set);
    struct circuit unnamed = *circuit;
    unnamed.ports.names = NULL;
    struct circuit nodes = circuit_lower(&unnamed, pricing.has_xor);
    if (set->free_inverters) {
        size.depth = circuit_depth(&nodes, false);
    } else {
        struct circuit mapped = build_from_mappings(&pricing, &nodes, NULL);
        size = circuit_measure(&mapped, set);
        circuit_free(&mapped);
    }
    circuit_free(&nodes);
    return size;
}

struct circuit_size baseline_size(const struct circuit *circuit, const struct gate_set *set)
{
    if (!set->technology)
        return in_two_input_gates(circuit, set);
    struct circuit_size size = circuit_measure(circuit, set);
    if (size.in_set)
        return size;
    struct gate_set two_input = *set;
    two_input.technology = NULL;
    if (!gate_set_is_complete(&two_input))
        two_input = gate_set_of_nodes(true);
    size = in_two_input_gates(circuit, &two_input);
    size.in_set = false;
    return size;
}
