#include "io/circuits/mapped.h"

#include "core/memory.h"
#include "core/truth_words.h"
#include "io/circuits/matching.h"

/* In place of a network's literal: the net depends on logic that is no cell. */
#define UNMAPPED UINT32_MAX

/* A cover of all 64 rows takes under 400. This also bounds the recursion. */
enum { MAX_CELL_GATES = 1024 };

struct mapping {
    const struct netlist *netlist;
    const struct technology *technology;
    struct network network;
    struct matcher matcher;
    uint32_t *values;  /* for each named net, a literal of the network */
    uint32_t *visits;  /* for each gate, the last named net that reached it */
    uint64_t *results; /* and its function there */
};

struct cone {
    struct cell cell;
    uint32_t root, gates;
    bool is_no_cell;
};

static uint64_t evaluate_leaf(struct cone *cone, uint32_t value)
{
    if (value < 2)
        return value ? UINT64_MAX : 0;
    struct cell *cell = &cone->cell;
    unsigned k = 0;
    while (k < cell->num_operands && cell->operands[k] != value / 2)
        k++;
    cone->is_no_cell |= value == UNMAPPED || k == MAX_CELL_INPUTS;
    if (cone->is_no_cell)
        return 0;
    cell->operands[k] = value / 2;
    cell->num_operands += k == cell->num_operands;
    return variable_rows(k);
}

static uint64_t evaluate(struct mapping *mapping, struct cone *cone, uint32_t literal)
{
    const struct net *net = netlist_net(mapping->netlist, literal);
    const uint32_t node = literal / 2;
    const uint64_t inversion = literal & 1 ? UINT64_MAX : 0;
    if (net->kind != NET_GATE)
        return evaluate_leaf(cone, mapping->values[node]) ^ inversion;
    if (mapping->visits[node] != cone->root) {
        cone->is_no_cell |= ++cone->gates > MAX_CELL_GATES;
        if (cone->is_no_cell)
            return 0;
        const uint64_t a = evaluate(mapping, cone, net->driver.a);
        const uint64_t b = evaluate(mapping, cone, net->driver.b);
        mapping->results[node] = gate_apply(net->driver.type, a, b);
        mapping->visits[node] = cone->root;
    }
    return mapping->results[node] ^ inversion;
}

static void drop_idle_operands(struct cell *cell)
{
    const struct cell whole = *cell;
    unsigned places[MAX_CELL_INPUTS];
    *cell = (struct cell){0};
    for (unsigned k = 0; k < whole.num_operands; k++) {
        if (whole.function == word_cofactor(whole.function, k, false))
            continue;
        places[cell->num_operands] = k;
        cell->operands[cell->num_operands++] = whole.operands[k];
    }
    if (cell->num_operands == whole.num_operands) {
        *cell = whole;
        return;
    }
    for (unsigned row = 0; row < 64; row++) {
        unsigned old_row = 0;
        for (unsigned k = 0; k < cell->num_operands; k++)
            old_row |= (row >> k & 1) << places[k];
        cell->function |= (whole.function >> old_row & 1) << row;
    }
}

static uint32_t map_cone(struct mapping *mapping, uint32_t node)
{
    struct cone cone = {.root = node};
    struct cell *cell = &cone.cell;
    const uint64_t function =
        evaluate(mapping, &cone, netlist_net(mapping->netlist, 2 * node)->driver.a);
    cell->function = function;
    if (cone.is_no_cell)
        return UNMAPPED;
    drop_idle_operands(cell);
    if (cell->num_operands == 0)
        return cell->function & 1;
    if (cell->function == variable_rows(0))
        return 2 * cell->operands[0];
    const uint32_t added = matcher_add(&mapping->matcher, &mapping->network, cell);
    return added ? 2 * added : UNMAPPED;
}

static uint32_t map_instance(struct mapping *mapping, uint32_t node, uint16_t number)
{
    const struct cell_type *type = &mapping->technology->types[number];
    struct cell cell = {type->function, .num_operands = (uint16_t)type->num_inputs, .type = number};
    for (unsigned k = 0; k < type->num_inputs; k++) {
        const uint32_t value = mapping->values[node - type->num_inputs + k];
        if (value == UNMAPPED || value == 1) /* a network's cell cannot read the constant 1 */
            return UNMAPPED;
        cell.operands[k] = value / 2;
    }
    return 2 * network_add(&mapping->network, cell);
}

static uint32_t map_net(struct mapping *mapping, uint32_t node)
{
    const struct net *net = netlist_net(mapping->netlist, 2 * node);
    if (net->kind == NET_UNDRIVEN)
        return UNMAPPED;
    if (net->kind != NET_ALIAS)
        return mapping->values[node];
    return net->type ? map_instance(mapping, node, net->type - 1) : map_cone(mapping, node);
}

static bool map_outputs(struct mapping *mapping)
{
    const struct netlist *netlist = mapping->netlist;
    struct error never; /* the netlist gave a circuit */
    g_autofree uint32_t *order = netlist_order(netlist, &never);
    g_autoptr(GArray) inputs = netlist_port_nets(netlist, false);
    g_autoptr(GArray) outputs = netlist_port_nets(netlist, true);
    for (unsigned input = 0; input < inputs->len; input++)
        mapping->values[g_array_index(inputs, uint32_t, input) / 2] = input_literal(input);
    for (uint32_t k = 0; k < netlist->nets->len; k++)
        mapping->values[order[k]] = map_net(mapping, order[k]);
    for (unsigned output = 0; output < outputs->len; output++) {
        const uint32_t value = mapping->values[g_array_index(outputs, uint32_t, output) / 2];
        if (value == UNMAPPED)
            return false;
        mapping->network.outputs[output] = value;
    }
    return true;
}

static void replace_gates(struct circuit *circuit, const struct network *network)
{
    struct circuit mapped = circuit_from_network(network);
    const struct ports unnamed = mapped.ports;
    mapped.ports = circuit->ports;
    circuit->ports = unnamed;
    circuit_free(circuit);
    *circuit = mapped;
}

void attach_network(struct circuit *circuit, const struct netlist *netlist,
                    const struct technology *technology)
{
    g_autofree uint32_t *values = allocate(netlist->nets->len, sizeof *values);
    g_autofree uint32_t *visits = allocate(netlist->nets->len, sizeof *visits);
    g_autofree uint64_t *results = allocate(netlist->nets->len, sizeof *results);
    struct mapping mapping = {netlist,
                              technology,
                              network_new(circuit->ports.num_inputs, circuit->ports.num_outputs),
                              matcher_new(technology),
                              values,
                              visits,
                              results};
    if (map_outputs(&mapping)) {
        network_sweep(&mapping.network);
        replace_gates(circuit, &mapping.network);
    }
    matcher_free(&mapping.matcher);
    network_free(&mapping.network);
}
