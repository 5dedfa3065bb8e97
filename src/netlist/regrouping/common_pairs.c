#include "netlist/regrouping/common_pairs.h"

#include "core/memory.h"

#include <stdlib.h>

struct pair_census {
    struct common_pairs common;
    struct map first_holders[2];
    bool *is_held; /* by node: it is in a pair of a wide supergate */
};

static void note_common(struct common_pairs *common, bool is_xor, uint32_t a, uint32_t b)
{
    map_intern(common->pairs + is_xor, operands_key(a, b), 0);
    common->is_member[a / 2] = common->is_member[b / 2] = true;
}

static void note_wide(struct pair_census *census, const struct supergates *supergates, uint32_t top)
{
    const bool is_xor = node_gate(supergates->netlist, top).type == GATE_XOR;
    uint32_t literals[MOST_SUPERGATE_OPERANDS], shared = 0;
    const uint32_t count = supergate_operands(supergates, top, literals);
    for (uint32_t i = 0; i < count && shared < MOST_PAIRED; i++)
        if (supergates->references[literals[i] / 2] > 1)
            literals[shared++] = literals[i];
    for (uint32_t i = 0; i < shared; i++) {
        census->is_held[literals[i] / 2] = true;
        for (uint32_t j = 0; j < i; j++)
            if (map_intern(census->first_holders + is_xor, operands_key(literals[i], literals[j]),
                           top) != top)
                note_common(&census->common, is_xor, literals[i], literals[j]);
    }
}

/* Most supergates are single gates, whose pairs matter only if a wide one has them too. */
static void note_single(struct pair_census *census, struct gate gate)
{
    const bool is_xor = gate.type == GATE_XOR;
    if (census->is_held[gate.a / 2] && census->is_held[gate.b / 2] &&
        map_get(census->first_holders + is_xor, operands_key(gate.a, gate.b)) != MAP_ABSENT)
        note_common(&census->common, is_xor, gate.a, gate.b);
}

struct common_pairs find_common_pairs(const struct supergates *supergates)
{
    const struct circuit *netlist = supergates->netlist;
    const uint32_t first = circuit_first_gate(netlist), nodes = circuit_nodes(netlist);
    struct pair_census census = {.common.is_member = allocate(nodes, sizeof(bool)),
                                 .is_held = allocate(nodes, sizeof(bool))};
    for (uint32_t node = first; node < nodes; node++)
        if (!supergates->is_inner[node] && is_wide(supergates, node_gate(netlist, node)))
            note_wide(&census, supergates, node);
    for (uint32_t node = first; node < nodes; node++)
        if (!supergates->is_inner[node])
            note_single(&census, node_gate(netlist, node));
    map_free(census.first_holders);
    map_free(census.first_holders + 1);
    free(census.is_held);
    return census.common;
}

void common_pairs_free(struct common_pairs *common)
{
    map_free(common->pairs);
    map_free(common->pairs + 1);
    free(common->is_member);
}
