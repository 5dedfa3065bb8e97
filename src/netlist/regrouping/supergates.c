#include "netlist/regrouping/supergates.h"

#include "core/memory.h"

#include <stdlib.h>

/* Dissolving may double a supergate's operands. */
enum { MOST_OWN_OPERANDS = MOST_SUPERGATE_OPERANDS / 2, MOST_COPIES = 8 };

struct supergates supergates_of(const struct circuit *netlist)
{
    const uint32_t first = circuit_first_gate(netlist), nodes = circuit_nodes(netlist);
    const struct supergates supergates = {netlist, count_references(netlist),
                                          allocate(nodes, sizeof(uint32_t)),
                                          allocate(nodes, sizeof(bool))};
    uint32_t *widths = allocate(nodes, sizeof *widths);
    for (uint32_t node = first; node < nodes; node++) {
        widths[node] = 2;
        for (unsigned side = 0; side < 2; side++) {
            const uint32_t literal = node_operand(netlist, node, side), below = literal / 2;
            if (literal & 1 || below < first ||
                node_gate(netlist, below).type != node_gate(netlist, node).type)
                continue;
            supergates.joiners[below]++;
            if (supergates.references[below] > 1 ||
                widths[node] + widths[below] - 1 > MOST_OWN_OPERANDS)
                continue;
            supergates.is_inner[below] = true;
            widths[node] += widths[below] - 1;
        }
    }
    free(widths);
    return supergates;
}

void supergates_free(struct supergates *supergates)
{
    free(supergates->references);
    free(supergates->joiners);
    free(supergates->is_inner);
}

void dissolve_shared_gates(const struct supergates *supergates, uint32_t share,
                           struct stream *stream)
{
    const struct circuit *netlist = supergates->netlist;
    for (uint32_t node = circuit_first_gate(netlist); node < circuit_nodes(netlist); node++) {
        const struct gate gate = node_gate(netlist, node);
        const uint32_t copies = supergates->references[node];
        if (copies < 2 || copies > MOST_COPIES || supergates->joiners[node] != copies ||
            is_wide(supergates, gate) || draw_below(stream, 256) >= share)
            continue;
        supergates->is_inner[node] = true;
        supergates->references[gate.a / 2]++;
        supergates->references[gate.b / 2]++;
    }
}

uint32_t supergate_operands(const struct supergates *supergates, uint32_t top, uint32_t *literals)
{
    uint32_t count = 2;
    literals[0] = node_gate(supergates->netlist, top).a;
    literals[1] = node_gate(supergates->netlist, top).b;
    for (uint32_t i = 0; i < count; i++)
        while (supergates->is_inner[literals[i] / 2]) {
            const struct gate gate = node_gate(supergates->netlist, literals[i] / 2);
            literals[i] = gate.a;
            literals[count++] = gate.b;
        }
    return count;
}
