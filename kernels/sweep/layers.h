/* The host's part of a sweep: a circuit is sorted into layers, and built again from the chains. */
#pragma once
#include "core/circuit.h"
#include "kernels/sweep/sweep.h"

/* Where the arrays that the host makes for a sweep are in one block, in words. */
struct briefing {
    size_t gates, output_literals, layer_starts, readers, alive, due, end;
};

struct briefing briefing_for(const struct circuit *circuit);

/* Fills the block for a circuit of AND and XOR gates with none dead. The order is random, with at
 * most `width` gates in a layer. Returns the number of layers. */
uint32_t sort_into_layers(const struct circuit *circuit, uint32_t width, uint32_t max_depth,
                          struct stream stream, uint32_t *block);

/* Replaces the gates of the circuit that `block` was filled for. */
void build_from_chains(struct circuit *circuit, const uint32_t *block, const struct chain *chains);
