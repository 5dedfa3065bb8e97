#include "kernels/sweep/layers.h"

#include "core/gate_form.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { NODE_WORDS = sizeof(struct sweep_node) / sizeof(uint32_t) };

struct briefing briefing_for(const struct circuit *circuit)
{
    const size_t nodes = circuit_first_gate(circuit) + circuit->num_gates;
    struct briefing at = {.output_literals = NODE_WORDS * nodes};
    at.layer_starts = at.output_literals + circuit->ports.num_outputs;
    at.readers = at.layer_starts + circuit->num_gates + 1;
    at.due = at.readers + nodes;
    at.alive = round_up((uint32_t)(at.due + nodes), STRIP_WORDS);
    at.end = at.alive + (size_t)strips_for((uint32_t)nodes) * STRIP_WORDS;
    return at;
}

/* Layers are filled from the outputs down, with gates whose readers all have theirs. */
struct sorting {
    const struct circuit *circuit;
    struct stream stream;
    uint32_t *levels, *unplaced_readers; /* by node */
    uint32_t *ready, num_ready;
    uint32_t *order, num_unplaced; /* the gates' nodes, filled from the end */
};

static void survey(struct sorting *sorting)
{
    const struct circuit *circuit = sorting->circuit;
    const uint32_t first = circuit_first_gate(circuit);
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const uint32_t a = circuit->gates[g].a / 2, b = circuit->gates[g].b / 2;
        sorting->levels[first + g] = 1 + greater(sorting->levels[a], sorting->levels[b]);
        sorting->unplaced_readers[a]++;
        sorting->unplaced_readers[b]++;
    }
    for (uint32_t node = first; node < first + circuit->num_gates; node++)
        if (!sorting->unplaced_readers[node]) {
            const uint32_t place = draw_below(&sorting->stream, sorting->num_ready + 1);
            sorting->ready[sorting->num_ready++] = sorting->ready[place];
            sorting->ready[place] = node;
        }
}

/* Mostly the latest to become ready. So some cones are done before others begin, and their gates
 * can read all of those. */
static uint32_t take_ready_gate(struct sorting *sorting)
{
    enum { ONE_AT_RANDOM_IN = 8 };
    uint32_t *ready = sorting->ready;
    const uint32_t pick = draw_below(&sorting->stream, ONE_AT_RANDOM_IN)
                              ? sorting->num_ready - 1
                              : draw_below(&sorting->stream, sorting->num_ready);
    const uint32_t node = ready[pick];
    ready[pick] = ready[--sorting->num_ready];
    return node;
}

static void fill_layer(struct sorting *sorting, uint32_t width)
{
    const uint32_t first = circuit_first_gate(sorting->circuit), end = sorting->num_unplaced;
    for (uint32_t i = 0; i < width && sorting->num_ready; i++)
        sorting->order[--sorting->num_unplaced] = take_ready_gate(sorting);
    for (uint32_t i = sorting->num_unplaced; i < end; i++) {
        const struct gate gate = sorting->circuit->gates[sorting->order[i] - first];
        const bool swaps = draw(&sorting->stream) & 1;
        const uint32_t operands[] = {(swaps ? gate.b : gate.a) / 2, (swaps ? gate.a : gate.b) / 2};
        for (unsigned side = 0; side < 2; side++)
            if (!--sorting->unplaced_readers[operands[side]] && operands[side] >= first)
                sorting->ready[sorting->num_ready++] = operands[side];
    }
}

static void renumber(const struct sorting *sorting, uint32_t max_depth, uint32_t *block)
{
    const struct circuit *circuit = sorting->circuit;
    const struct briefing at = briefing_for(circuit);
    const uint32_t first = circuit_first_gate(circuit), nodes = first + circuit->num_gates;
    struct sweep_node *gates = (struct sweep_node *)(block + at.gates);
    uint32_t *moved = allocate(nodes, sizeof *moved), *readers = block + at.readers;
    memset(gates, 0, first * sizeof *gates);
    memset(readers, 0, nodes * sizeof *readers);
    memset(block + at.alive, 0xff, (at.end - at.alive) * sizeof *block);
    for (uint32_t node = 0; node < nodes; node++) {
        const uint32_t old = node < first ? node : sorting->order[node - first];
        moved[old] = 2 * node;
        block[at.due + node] = max_depth;
        if (node < first)
            continue;
        const struct gate gate = circuit->gates[old - first];
        gates[node] =
            (struct sweep_node){moved_literal(moved, gate.a), moved_literal(moved, gate.b),
                                gate.type == GATE_XOR, sorting->levels[old]};
        readers[gates[node].a / 2]++;
        readers[gates[node].b / 2]++;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++) {
        block[at.output_literals + output] = moved_literal(moved, circuit->outputs[output]);
        readers[block[at.output_literals + output] / 2]++;
    }
    free(moved);
}

uint32_t sort_into_layers(const struct circuit *circuit, uint32_t width, uint32_t max_depth,
                          struct stream stream, uint32_t *block)
{
    const size_t first = circuit_first_gate(circuit), nodes = first + circuit->num_gates;
    uint32_t *space = allocate(4 * nodes, sizeof *space);
    struct sorting sorting = {.circuit = circuit,
                              .stream = stream,
                              .levels = space,
                              .unplaced_readers = space + nodes,
                              .ready = space + 2 * nodes,
                              .order = space + 3 * nodes,
                              .num_unplaced = circuit->num_gates};
    survey(&sorting);
    uint32_t *starts = block + briefing_for(circuit).layer_starts,
             *start = starts + circuit->num_gates;
    for (*start = (uint32_t)nodes; sorting.num_unplaced;
         *--start = (uint32_t)first + sorting.num_unplaced)
        fill_layer(&sorting, width);
    const uint32_t layers = (uint32_t)(starts + circuit->num_gates - start);
    memmove(starts, start, (layers + 1) * sizeof *starts);
    renumber(&sorting, max_depth, block);
    free(space);
    return layers;
}

static uint32_t build_chain(struct circuit *circuit, const uint32_t *moved,
                            const struct chain *chain)
{
    uint32_t rest = moved_literal(moved, chain->literals[chain->links]);
    for (unsigned i = chain->links; i-- > 0;) {
        const uint32_t head = moved_literal(moved, chain->literals[i]);
        rest = chain->joins[i] == JOIN_XOR  ? circuit_xor(circuit, head, rest)
               : chain->joins[i] == JOIN_OR ? circuit_or(circuit, head, rest)
                                            : circuit_and(circuit, head, rest);
    }
    return rest;
}

void build_from_chains(struct circuit *circuit, const uint32_t *block, const struct chain *chains)
{
    const uint32_t *output_literals = block + briefing_for(circuit).output_literals;
    const uint32_t first = circuit_first_gate(circuit), nodes = first + circuit->num_gates;
    uint32_t *moved = allocate(nodes, sizeof *moved);
    circuit->num_gates = 0;
    for (uint32_t node = 0; node < nodes; node++)
        moved[node] = node < first ? 2 * node : build_chain(circuit, moved, chains + node);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        circuit->outputs[output] = moved_literal(moved, output_literals[output]);
    free(moved);
    circuit_sweep(circuit);
}
