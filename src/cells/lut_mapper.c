#include "cells/mappers.h"

#include "cells/tables.h"
#include "core/memory.h"
#include "netlist/cones.h"
#include "netlist/proof.h"

#include <stdlib.h>

enum { RECOVERIES = 3, READ_PLAIN = 1, READ_INVERTED = 2 };

/* `literals` has what stands for each node of the netlist so far. */
static struct cell cone_lut(const struct piece *cone, const uint32_t *literals)
{
    uint64_t *values = evaluate_all_rows(&cone->circuit, 1);
    struct cell lut = {.num_operands = (uint16_t)cone->circuit.ports.num_inputs};
    uint32_t inverted = 0;
    for (unsigned k = 0; k < lut.num_operands; k++) {
        lut.operands[k] = literals[cone->leaves[k]] / 2;
        inverted |= (literals[cone->leaves[k]] & 1) << k;
    }
    struct cell wiring = {values[*cone->circuit.outputs / 2], {0}, lut.num_operands, 0};
    for (unsigned k = 0; k < lut.num_operands; k++)
        wiring.operands[k] = k + 1;
    lut.function = with_inverted_inputs(function_of_wiring(&wiring), inverted);
    free(values);
    return lut;
}

/* A copy of a LUT is no deeper than it, as an inverter would be. */
static uint32_t add_complement(struct network *network, uint32_t node)
{
    const uint32_t first = network_first_cell(network);
    struct cell lut = node < first ? (struct cell){0xaaaaaaaaaaaaaaaa, {node}, 1, 0}
                                   : network->cells[node - first];
    lut.function = ~lut.function;
    return network_add(network, lut);
}

static void connect_outputs(struct network *network, const struct circuit *netlist,
                            const uint32_t *literals)
{
    uint32_t *complements = allocate(network_nodes(network), sizeof *complements);
    for (unsigned output = 0; output < network->num_outputs; output++) {
        const uint32_t literal =
            literals[netlist->outputs[output] / 2] ^ (netlist->outputs[output] & 1);
        const bool is_inverted = literal > 1 && literal & 1;
        if (is_inverted && !complements[literal / 2])
            complements[literal / 2] = add_complement(network, literal / 2);
        network->outputs[output] = is_inverted ? 2 * complements[literal / 2] : literal;
    }
    free(complements);
}

struct network map_to_luts(const struct circuit *circuit, uint32_t lut_inputs, uint32_t max_delay)
{
    struct circuit netlist = circuit_lower(circuit, true);
    const uint32_t max_depth = (max_delay + DELAY_SCALE - 1) / DELAY_SCALE;
    struct pieces cones =
        cut_cones(&netlist, (struct mapping_rules){lut_inputs, RECOVERIES, max_depth}, 1);
    struct network network = network_new(netlist.ports.num_inputs, netlist.ports.num_outputs);
    uint32_t *literals = allocate(circuit_nodes(&netlist), sizeof *literals);
    uint8_t *readings = allocate(circuit_nodes(&netlist), 1);
    for (uint32_t node = 0; node < circuit_first_gate(&netlist); node++)
        literals[node] = 2 * node;
    for (unsigned output = 0; output < network.num_outputs; output++)
        readings[netlist.outputs[output] / 2] |=
            netlist.outputs[output] & 1 ? READ_INVERTED : READ_PLAIN;
    for (const struct piece *cone = cones.all; cone < cones.all + cones.count; cone++) {
        struct cell lut = cone_lut(cone, literals);
        const bool is_inverted = readings[*cone->roots] == READ_INVERTED;
        lut.function = is_inverted ? ~lut.function : lut.function;
        literals[*cone->roots] = 2 * network_add(&network, lut) + is_inverted;
    }
    connect_outputs(&network, &netlist, literals);
    network_sweep(&network);
    free(readings);
    free(literals);
    pieces_free(&cones);
    circuit_free(&netlist);
    return network;
}
