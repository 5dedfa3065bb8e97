#include "core/network.h"

#include "core/memory.h"
#include "core/truth_words.h"

#include <stdlib.h>
#include <string.h>

void network_sweep(struct network *network)
{
    const uint32_t first = network_first_cell(network), nodes = network_nodes(network);
    uint32_t *moved = allocate(nodes, sizeof *moved); /* at first, 1 for a node that is needed */
    for (uint32_t output = 0; output < network->num_outputs; output++)
        moved[network->outputs[output] / 2] = 1;
    for (uint32_t node = nodes; node-- > first;)
        for (unsigned k = 0; moved[node] && k < MAX_CELL_INPUTS; k++)
            moved[network->cells[node - first].operands[k]] = 1;
    for (uint32_t node = 0; node < first; node++)
        moved[node] = node;
    network->num_cells = 0;
    for (uint32_t node = first; node < nodes; node++) {
        if (!moved[node])
            continue;
        struct cell cell = network->cells[node - first];
        for (unsigned k = 0; k < MAX_CELL_INPUTS; k++)
            cell.operands[k] = moved[cell.operands[k]];
        moved[node] = network_add(network, cell);
    }
    for (uint32_t *output = network->outputs; output < network->outputs + network->num_outputs;
         output++)
        *output = 2 * moved[*output / 2] + (*output & 1);
    free(moved);
}

static bool is_well_formed(const struct cell *cell, uint32_t node)
{
    bool ok = cell->num_operands <= MAX_CELL_INPUTS &&
              cell->function == fill_word(cell->function, cell->num_operands);
    for (unsigned k = 0; k < MAX_CELL_INPUTS; k++)
        ok &= cell->operands[k] < (k < cell->num_operands ? node : 1);
    return ok;
}

static bool is_in_technology(const struct cell *cell, const struct technology *technology)
{
    if (technology->lut_inputs)
        return cell->num_operands <= technology->lut_inputs && !cell->type;
    return cell->type < technology->num_types &&
           cell->num_operands == technology->types[cell->type].num_inputs &&
           cell->function == technology->types[cell->type].function;
}

bool network_validate(const struct network *network, const struct technology *technology,
                      struct error *err)
{
    for (uint32_t i = 0; i < network->num_cells; i++) {
        if (!is_well_formed(network->cells + i, network_first_cell(network) + i))
            return refuse(err, "cell %u is malformed", i);
        if (technology && !is_in_technology(network->cells + i, technology))
            return refuse(err, "cell %u is not one of those that may be used", i);
    }
    for (uint32_t output = 0; output < network->num_outputs; output++) {
        const uint32_t literal = network->outputs[output];
        if (literal / 2 >= network_nodes(network) || (literal > 1 && literal & 1))
            return refuse(err, "output %u is no node", output);
    }
    return true;
}

struct network_size network_measure(const struct network *network,
                                    const struct technology *technology)
{
    struct network_size size = {0}, *arrivals = allocate(network_nodes(network), sizeof size);
    struct network_size *arrival = arrivals + network_first_cell(network);
    for (uint32_t i = 0; i < network->num_cells; i++, arrival++) {
        const struct cell *cell = network->cells + i;
        for (unsigned k = 0; k < cell->num_operands; k++) {
            const struct network_size *below = arrivals + cell->operands[k];
            arrival->delay = below->delay > arrival->delay ? below->delay : arrival->delay;
            arrival->depth = below->depth > arrival->depth ? below->depth : arrival->depth;
        }
        arrival->delay += technology_delay(technology, cell->type);
        arrival->depth++;
        size.cost += technology_cost(technology, cell->type);
    }
    for (uint32_t output = 0; output < network->num_outputs; output++) {
        const struct network_size *last = arrivals + network->outputs[output] / 2;
        size.delay = last->delay > size.delay ? last->delay : size.delay;
        size.depth = last->depth > size.depth ? last->depth : size.depth;
    }
    free(arrivals);
    return size;
}

/* Splits on the last of so many inputs. */
static uint32_t expand(struct circuit *circuit, uint64_t function, const uint32_t *literals,
                       unsigned count)
{
    if (!count || !function || !~function)
        return function & 1;
    const uint32_t top = literals[--count];
    const uint64_t low = word_cofactor(function, count, false);
    const uint64_t high = word_cofactor(function, count, true);
    const uint32_t if_low = expand(circuit, low, literals, count);
    if (low == high || low == ~high)
        return low == high ? if_low : circuit_xor(circuit, top, if_low);
    const uint32_t if_high = expand(circuit, high, literals, count);
    const uint32_t first = low & ~high ? circuit_and(circuit, top ^ 1, if_low) : if_low;
    return circuit_or(circuit, first, high & ~low ? circuit_and(circuit, top, if_high) : if_high);
}

struct circuit network_gates(const struct network *network)
{
    const uint32_t first = network_first_cell(network);
    struct circuit expanded = circuit_new(network->num_inputs, network->num_outputs);
    uint32_t *moved = allocate(network_nodes(network), sizeof *moved);
    for (uint32_t node = 0; node < first; node++)
        moved[node] = 2 * node;
    for (uint32_t i = 0; i < network->num_cells; i++) {
        const struct cell *cell = network->cells + i;
        uint32_t literals[MAX_CELL_INPUTS];
        for (unsigned k = 0; k < MAX_CELL_INPUTS; k++)
            literals[k] = moved[cell->operands[k]];
        moved[first + i] = expand(&expanded, cell->function, literals, cell->num_operands);
    }
    for (uint32_t output = 0; output < network->num_outputs; output++)
        expanded.outputs[output] =
            moved[network->outputs[output] / 2] ^ (network->outputs[output] & 1);
    const struct circuit lowered = circuit_lower(&expanded, true);
    circuit_free(&expanded);
    free(moved);
    return lowered;
}

struct circuit circuit_from_network(const struct network *network)
{
    struct circuit circuit = network_gates(network);
    circuit_attach_network(&circuit, network_copy(network));
    return circuit;
}

static bool same_cell(const struct cell *a, const struct cell *b)
{
    return a->function == b->function && a->num_operands == b->num_operands && a->type == b->type &&
           memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

bool network_equal(const struct network *a, const struct network *b)
{
    if (!a || !b)
        return a == b;
    bool same = a->num_inputs == b->num_inputs && a->num_outputs == b->num_outputs &&
                a->num_cells == b->num_cells &&
                memcmp(a->outputs, b->outputs, a->num_outputs * sizeof *a->outputs) == 0;
    for (uint32_t i = 0; same && i < a->num_cells; i++)
        same = same_cell(a->cells + i, b->cells + i);
    return same;
}

void circuit_attach_network(struct circuit *circuit, struct network network)
{
    circuit_drop_network(circuit);
    circuit->network = duplicate(&network, 1, sizeof network);
}

void circuit_drop_network(struct circuit *circuit)
{
    if (circuit->network)
        network_free(circuit->network);
    free(circuit->network);
    circuit->network = NULL;
}
