#include "netlist/readers.h"

#include "core/memory.h"

#include <stdlib.h>

struct readers readers_of(const struct circuit *circuit)
{
    const uint32_t first = circuit_first_gate(circuit), nodes = circuit_nodes(circuit);
    const struct readers readers = {
        .starts = allocate(nodes + 1, sizeof(uint32_t)),
        .nodes = reallocate(NULL, 2 * (size_t)circuit->num_gates + 1, sizeof(uint32_t)),
        .is_output = allocate(nodes, sizeof(bool))};
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        readers.starts[circuit->gates[g].a / 2]++;
        readers.starts[circuit->gates[g].b / 2]++;
    }
    for (uint32_t node = 1; node <= nodes; node++)
        readers.starts[node] += readers.starts[node - 1];
    for (uint32_t g = circuit->num_gates; g-- > 0;) {
        readers.nodes[--readers.starts[circuit->gates[g].a / 2]] = first + g;
        readers.nodes[--readers.starts[circuit->gates[g].b / 2]] = first + g;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        readers.is_output[circuit->outputs[output] / 2] = true;
    return readers;
}

void readers_free(struct readers *readers)
{
    free(readers->starts);
    free(readers->nodes);
    free(readers->is_output);
}

uint32_t *count_references(const struct circuit *netlist)
{
    uint32_t *references = allocate(circuit_nodes(netlist), sizeof *references);
    for (uint32_t g = 0; g < netlist->num_gates; g++) {
        references[netlist->gates[g].a / 2]++;
        references[netlist->gates[g].b / 2]++;
    }
    for (unsigned output = 0; output < netlist->ports.num_outputs; output++)
        references[netlist->outputs[output] / 2]++;
    return references;
}
