#include "run/baseline.h"

#include "search/pricing.h"

struct circuit_size baseline_size(const struct circuit *circuit, const struct gate_set *set)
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
