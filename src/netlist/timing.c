#include "netlist/timing.h"

#include "core/memory.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

uint32_t *node_levels(const struct circuit *circuit, const uint32_t *arrivals)
{
    const uint32_t first = circuit_first_gate(circuit);
    uint32_t *levels = allocate(circuit_nodes(circuit), sizeof *levels);
    if (arrivals)
        memcpy(levels, arrivals, first * sizeof *levels);
    for (uint32_t g = 0; g < circuit->num_gates; g++)
        levels[first + g] =
            1 + greater(levels[circuit->gates[g].a / 2], levels[circuit->gates[g].b / 2]);
    return levels;
}

int32_t *node_dues(const struct circuit *netlist, const uint32_t *bound)
{
    const uint32_t first = circuit_first_gate(netlist);
    int32_t *dues = allocate(circuit_nodes(netlist), sizeof *dues);
    for (uint32_t node = 0; node < circuit_nodes(netlist); node++)
        dues[node] = INT32_MAX;
    for (unsigned output = 0; output < netlist->ports.num_outputs; output++) {
        int32_t *due = dues + netlist->outputs[output] / 2;
        *due = MIN(*due, (int32_t)bound[first + output]);
    }
    for (uint32_t node = circuit_nodes(netlist); node-- > first;)
        for (unsigned side = 0; side < 2; side++) {
            int32_t *below = dues + node_operand(netlist, node, side) / 2;
            *below = MIN(*below, dues[node] - 1);
        }
    return dues;
}

/* Gates on the longest path from each node to an output. */
static uint32_t *node_heights(const struct circuit *netlist)
{
    uint32_t *heights = allocate(circuit_nodes(netlist), sizeof *heights);
    for (uint32_t node = circuit_nodes(netlist); node-- > circuit_first_gate(netlist);)
        for (unsigned side = 0; side < 2; side++) {
            uint32_t *below = heights + node_operand(netlist, node, side) / 2;
            *below = greater(*below, heights[node] + 1);
        }
    return heights;
}

static bool *mark_roots(const struct circuit *netlist, const struct pieces *pieces)
{
    bool *is_root = allocate(circuit_nodes(netlist), sizeof *is_root);
    for (const struct piece *piece = pieces->all; piece < pieces->all + pieces->count; piece++)
        for (unsigned root = 0; root < piece->circuit.ports.num_outputs; root++)
            is_root[piece->roots[root]] = true;
    return is_root;
}

struct timing timing_for(const struct circuit *netlist, const uint32_t *bound,
                         const struct pieces *pieces, uint32_t piece_levels, struct stream stream)
{
    if (!bound)
        return (struct timing){0};
    const struct timing timing = {node_levels(netlist, bound),
                                  allocate(circuit_nodes(netlist), sizeof(bool))};
    int32_t *dues = node_dues(netlist, bound);
    uint32_t *times = timing.times, *heights = node_heights(netlist);
    bool *is_root = mark_roots(netlist, pieces);
    for (uint32_t node = circuit_first_gate(netlist); node < circuit_nodes(netlist); node++) {
        const struct gate gate = node_gate(netlist, node);
        timing.is_overdue[node] = (int32_t)times[node] > dues[node];
        times[node] = 1 + greater(times[gate.a / 2], times[gate.b / 2]);
        const int32_t slack = dues[node] - (int32_t)times[node];
        /* A root takes its share of the slack, and leaves the rest to the pieces above it. */
        const uint32_t sharers = 1 + heights[node] / piece_levels;
        if (is_root[node] && slack > 0)
            times[node] += ((uint32_t)slack + draw_below(&stream, sharers)) / sharers;
    }
    free(dues);
    free(heights);
    free(is_root);
    return timing;
}

void timing_free(struct timing *timing)
{
    free(timing->times);
    free(timing->is_overdue);
}

uint32_t *piece_times(const struct timing *timing, const struct piece *piece, bool urging)
{
    if (!timing->times)
        return NULL;
    const struct ports *ports = &piece->circuit.ports;
    uint32_t *times = allocate(1 + ports->num_inputs + ports->num_outputs, sizeof *times);
    uint32_t *next = times + 1;
    for (unsigned leaf = 0; leaf < ports->num_inputs; leaf++)
        *next++ = timing->times[piece->leaves[leaf]];
    for (unsigned root = 0; root < ports->num_outputs; root++)
        *next++ =
            timing->times[piece->roots[root]] - (urging && timing->is_overdue[piece->roots[root]]);
    return times;
}

bool result_is_on_time(const struct timing *timing, const struct piece *piece)
{
    const struct circuit *result = &piece->result;
    uint32_t *times = piece_times(timing, piece, false);
    if (!times)
        return true;
    uint32_t *levels = node_levels(result, times);
    bool on_time = true;
    for (unsigned root = 0; root < result->ports.num_outputs; root++)
        on_time &= levels[result->outputs[root] / 2] <= times[circuit_first_gate(result) + root];
    free(levels);
    free(times);
    return on_time;
}
