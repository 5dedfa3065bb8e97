#include "io/circuits/netlist.h"

#include "core/memory.h"
#include "io/circuits/order.h"
#include "io/text.h"

#include <inttypes.h>

/* In place of a circuit's literal: the value depends on the undriven net in the other bits. */
#define FLOATING 0x80000000u

struct netlist netlist_new(void)
{
    struct netlist netlist = {.nets = g_array_new(FALSE, FALSE, sizeof(struct net)),
                              .pins = g_array_new(FALSE, FALSE, sizeof(struct pin)),
                              .nets_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                              .names = g_string_chunk_new(128)};
    const uint32_t zero = netlist_add(&netlist, NULL, NOT_A_VECTOR);
    netlist_net(&netlist, zero)->kind = NET_CONSTANT;
    return netlist;
}

void netlist_free(struct netlist *netlist)
{
    g_array_unref(netlist->nets);
    g_array_unref(netlist->pins);
    g_hash_table_unref(netlist->nets_by_name);
    g_string_chunk_free(netlist->names);
}

const char *netlist_keep(struct netlist *netlist, const char *name)
{
    return g_string_chunk_insert(netlist->names, name);
}

uint32_t netlist_add(struct netlist *netlist, const char *name, int32_t bit)
{
    const struct net net = {.name = name, .bit = bit, .line = (uint32_t)netlist->line};
    g_array_append_val(netlist->nets, net);
    return 2 * (netlist->nets->len - 1);
}

uint32_t netlist_named(struct netlist *netlist, const char *name)
{
    uint32_t literal = GPOINTER_TO_UINT(g_hash_table_lookup(netlist->nets_by_name, name));
    if (!literal) {
        char *kept = g_string_chunk_insert(netlist->names, name);
        literal = netlist_add(netlist, kept, NOT_A_VECTOR);
        g_hash_table_insert(netlist->nets_by_name, kept, GUINT_TO_POINTER(literal));
    }
    return literal;
}

char *net_full_name(const struct net *net)
{
    return net->bit == NOT_A_VECTOR ? g_strdup(net->name)
                                    : g_strdup_printf("%s[%" PRId32 "]", net->name, net->bit);
}

bool netlist_connect(struct netlist *netlist, uint32_t net, enum net_kind kind, struct gate driver,
                     struct error *err)
{
    struct net *driven = netlist_net(netlist, net);
    if (netlist->nets->len > MAX_NETS)
        return refuse_at(err, netlist->line, "too many nets; a circuit has at most %d gates",
                         MAX_CIRCUIT_GATES);
    if (driven->kind != NET_UNDRIVEN) {
        g_autofree char *name = net_full_name(driven);
        return refuse_at(err, netlist->line, "'%s' has two drivers; line %" PRIu32 " %s", name,
                         driven->line,
                         driven->kind == NET_INPUT ? "makes it an input" : "has the other");
    }
    driven->kind = (uint8_t)kind;
    driven->driver = driver;
    driven->line = (uint32_t)netlist->line;
    return true;
}

void netlist_add_pin(struct netlist *netlist, uint32_t net, bool is_output)
{
    const struct pin pin = {netlist_net(netlist, net)->name, net / 2, 1, is_output, false};
    g_array_append_val(netlist->pins, pin);
}

bool netlist_add_input(struct netlist *netlist, uint32_t net, struct error *err)
{
    netlist_add_pin(netlist, net, false);
    return netlist_connect(netlist, net, NET_INPUT, (struct gate){0}, err);
}

void netlist_add_output(struct netlist *netlist, uint32_t net)
{
    netlist_add_pin(netlist, net, true);
}

bool check_circuit_size(uint64_t inputs, uint64_t outputs, uint64_t gates, struct error *err)
{
    if (inputs > MAX_CIRCUIT_INPUTS)
        return refuse(err, "%" PRIu64 " inputs; the limit is %d", inputs, MAX_CIRCUIT_INPUTS);
    if (outputs == 0)
        return refuse(err, "the circuit has no outputs");
    if (outputs > MAX_CIRCUIT_OUTPUTS)
        return refuse(err, "%" PRIu64 " outputs; the limit is %d", outputs, MAX_CIRCUIT_OUTPUTS);
    if (gates > MAX_CIRCUIT_GATES)
        return refuse(err, "%" PRIu64 " gates; the limit is %d", gates, MAX_CIRCUIT_GATES);
    return true;
}

GArray *netlist_port_nets(const struct netlist *netlist, bool outputs)
{
    GArray *literals = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (unsigned p = 0; p < netlist->pins->len; p++) {
        const struct pin *pin = &g_array_index(netlist->pins, struct pin, p);
        for (uint32_t bit = 0; pin->is_output == outputs && bit < pin->width; bit++) {
            const uint32_t literal = 2 * (pin->first_net + bit);
            g_array_append_val(literals, literal);
        }
    }
    return literals;
}

static void name_ports(const struct netlist *netlist, const GArray *nets, struct ports *ports,
                       unsigned first_port)
{
    for (unsigned k = 0; k < nets->len; k++) {
        g_autofree char *name =
            net_full_name(netlist_net(netlist, g_array_index(nets, uint32_t, k)));
        if (name)
            ports_set_name(ports, first_port + k, name);
    }
}

static uint32_t fanin(const void *netlist, uint32_t node, uint32_t k)
{
    const struct net *net = netlist_net(netlist, 2 * node);
    const uint32_t count = net->kind == NET_GATE ? 2 : net->kind == NET_ALIAS;
    if (k >= count)
        return NO_NODE;
    return (k == 0 ? net->driver.a : net->driver.b) / 2;
}

static bool refuse_loop(const struct netlist *netlist, const uint32_t *loop, uint32_t length,
                        struct error *err)
{
    while (length > 1 && !netlist_net(netlist, 2 * loop[length - 1])->name)
        length--;
    const struct net *net = netlist_net(netlist, 2 * loop[length - 1]);
    g_autofree char *name = net_full_name(net);
    return refuse_at(err, net->line,
                     "'%s' depends on itself (a loop of gates); give a latch or flip-flop "
                     "as a cell",
                     name);
}

uint32_t *netlist_order(const struct netlist *netlist, struct error *err)
{
    const struct graph graph = {netlist->nets->len, netlist, fanin};
    g_autofree uint32_t *order = allocate(graph.num_nodes, sizeof *order);
    uint32_t length = 0;
    if (order_children_first(&graph, order, &length))
        return g_steal_pointer(&order);
    refuse_loop(netlist, order, length, err);
    return NULL;
}

static uint32_t value_of(const uint32_t *values, uint32_t literal)
{
    return values[literal / 2] ^ (literal & 1);
}

static uint32_t build_net(const struct net *net, uint32_t node, const uint32_t *values,
                          struct circuit *circuit)
{
    if (net->kind == NET_UNDRIVEN)
        return FLOATING | 2 * node;
    if (net->kind == NET_CONSTANT || net->kind == NET_INPUT || net->kind == NET_CELL)
        return values[node];
    const uint32_t a = value_of(values, net->driver.a);
    if (net->kind == NET_ALIAS || (a & FLOATING))
        return a;
    const uint32_t b = value_of(values, net->driver.b);
    return b & FLOATING ? b : circuit_add(circuit, net->driver.type, a, b);
}

static bool refuse_undriven(const struct netlist *netlist, uint32_t undriven, uint32_t output,
                            struct error *err)
{
    const struct net *net = netlist_net(netlist, undriven);
    g_autofree char *name = net_full_name(net);
    return refuse_at(err, net->line, "%s'%s' has no driver",
                     undriven / 2 == output / 2 ? "output " : "", name);
}

static bool build_gates(const struct netlist *netlist, const uint32_t *order, const GArray *inputs,
                        const GArray *outputs, struct circuit *circuit, struct error *err)
{
    g_autofree uint32_t *values = allocate(netlist->nets->len, sizeof *values);
    for (unsigned input = 0; input < inputs->len; input++)
        values[g_array_index(inputs, uint32_t, input) / 2] = input_literal(input);
    for (uint32_t k = 0; k < netlist->nets->len; k++)
        values[order[k]] = build_net(netlist_net(netlist, 2 * order[k]), order[k], values, circuit);
    for (unsigned output = 0; output < outputs->len; output++) {
        const uint32_t net = g_array_index(outputs, uint32_t, output);
        const uint32_t value = value_of(values, net);
        if (value & FLOATING)
            return refuse_undriven(netlist, value & ~FLOATING, net, err);
        circuit->outputs[output] = value;
    }
    circuit_sweep(circuit);
    return true;
}

bool netlist_to_circuit(const struct netlist *netlist, struct circuit *circuit, struct error *err)
{
    g_autoptr(GArray) inputs = netlist_port_nets(netlist, false);
    g_autoptr(GArray) outputs = netlist_port_nets(netlist, true);
    if (!check_circuit_size(inputs->len, outputs->len, 0, err))
        return false;
    g_autofree uint32_t *order = netlist_order(netlist, err);
    if (!order)
        return false;

    *circuit = circuit_new(inputs->len, outputs->len);
    name_ports(netlist, inputs, &circuit->ports, 0);
    name_ports(netlist, outputs, &circuit->ports, inputs->len);
    if (build_gates(netlist, order, inputs, outputs, circuit, err))
        return true;
    circuit_free(circuit);
    return false;
}
