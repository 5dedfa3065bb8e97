/* A circuit seen by node, and the gates that read each node. */
#pragma once
#include "core/circuit.h"
#include "kernels/random.h"

static inline uint32_t circuit_nodes(const struct circuit *circuit)
{
    return circuit_first_gate(circuit) + circuit->num_gates;
}

static inline struct gate node_gate(const struct circuit *circuit, uint32_t node)
{
    return circuit->gates[node - circuit_first_gate(circuit)];
}

static inline uint32_t node_operand(const struct circuit *circuit, uint32_t node, bool second)
{
    return second ? node_gate(circuit, node).b : node_gate(circuit, node).a;
}

static inline uint64_t netlist_price(const struct circuit *circuit, uint32_t and_price,
                                     uint32_t xor_price)
{
    uint64_t price = 0;
    for (uint32_t g = 0; g < circuit->num_gates; g++)
        price += circuit->gates[g].type == GATE_XOR ? xor_price : and_price;
    return price;
}

/* The readers of node n are nodes[starts[n]] up to nodes[starts[n + 1]]. */
struct readers {
    uint32_t *starts, *nodes;
    bool *is_output;
};

struct readers readers_of(const struct circuit *circuit);
void readers_free(struct readers *readers);

static inline uint32_t count_readers(const struct readers *readers, uint32_t node)
{
    return readers->starts[node + 1] - readers->starts[node];
}

/* `wanted` of a node's readers, in a row from a random one. It must have that many. */
static inline const uint32_t *some_readers(const struct readers *readers, uint32_t node,
                                           uint32_t wanted, struct stream *stream)
{
    const uint32_t spare = count_readers(readers, node) - wanted;
    return readers->nodes + readers->starts[node] + (spare ? draw_below(stream, spare + 1) : 0);
}

/* By node: the gates and the outputs that read it. The caller frees them. */
uint32_t *count_references(const struct circuit *netlist);
