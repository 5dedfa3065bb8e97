#include "linear/polarity.h"

#include "core/memory.h"
#include "starts/request.h"

#include <glib.h>

enum wish { WISH_NONE, WISH_PLAIN, WISH_INVERTED };

bool gate_set_has_parity(const struct gate_set *set)
{
    return !set->technology && node_costs_of(set).use_xor;
}

static enum gate_type cheaper_parity(const struct gate_set *set)
{
    return !set->has[GATE_XOR] ||
                   (set->has[GATE_XNOR] && set->cost[GATE_XNOR] < set->cost[GATE_XOR])
               ? GATE_XNOR
               : GATE_XOR;
}

bool polarity_is_free(const struct gate_set *set, const struct affine_map *map)
{
    return set->free_inverters || (set->has[GATE_XOR] && set->has[GATE_XNOR]) ||
           (set->has[GATE_XOR] && row_weight(&map->constant) == 0);
}

struct circuit linear_part(const struct circuit *circuit)
{
    struct circuit unnamed = *circuit;
    unnamed.ports.names = NULL;
    struct circuit plain = circuit_lower(&unnamed, true); /* which inverts only outputs */
    for (unsigned output = 0; output < plain.ports.num_outputs; output++)
        plain.outputs[output] &= ~1U;
    return plain;
}

static uint32_t add_inverter(struct circuit *circuit, const struct gate_set *set, uint32_t literal)
{
    const enum gate_type type = cheaper_parity(set);
    if (set->has[GATE_NOT] && set->cost[GATE_NOT] <= set->cost[type])
        return circuit_add(circuit, GATE_NOT, literal, literal);
    return circuit_add(circuit, type, literal, type == GATE_XOR);
}

/* With both XOR and XNOR, a gate takes the polarity that its output wishes for. Returns whether
 * each node has become the inverse of what it was. */
static bool *choose_types(struct circuit *circuit, const struct affine_map *map,
                          const struct gate_set *set)
{
    const uint32_t first = circuit_first_gate(circuit), nodes = first + circuit->num_gates;
    g_autofree uint8_t *wishes = allocate(nodes, sizeof *wishes);
    bool *is_inverted = allocate(nodes, sizeof *is_inverted);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        if (set->has[GATE_XOR] && set->has[GATE_XNOR])
            wishes[circuit->outputs[output] / 2] =
                row_has(&map->constant, output) ? WISH_INVERTED : WISH_PLAIN;
    for (uint32_t node = first; node < nodes; node++) {
        struct gate *gate = &circuit->gates[node - first];
        const bool inherited = is_inverted[gate->a / 2] != is_inverted[gate->b / 2];
        gate->type = cheaper_parity(set);
        if (wishes[node] != WISH_NONE)
            gate->type = inherited == (wishes[node] == WISH_INVERTED) ? GATE_XOR : GATE_XNOR;
        is_inverted[node] = inherited != (gate->type == GATE_XNOR);
    }
    return is_inverted;
}

struct circuit in_gate_set(const struct circuit *plain, const struct affine_map *map,
                           const struct gate_set *set)
{
    struct circuit circuit = circuit_copy(plain);
    g_autofree bool *is_inverted = choose_types(&circuit, map, set);
    g_autofree uint32_t *inverters =
        allocate(circuit_first_gate(plain) + plain->num_gates, sizeof *inverters);
    for (unsigned output = 0; output < circuit.ports.num_outputs; output++) {
        const uint32_t node = plain->outputs[output] / 2;
        if (is_inverted[node] == row_has(&map->constant, output))
            continue;
        if (!inverters[node])
            inverters[node] = set->free_inverters || !node ? (2 * node) + 1
                                                           : add_inverter(&circuit, set, 2 * node);
        circuit.outputs[output] = inverters[node];
    }
    return circuit;
}
