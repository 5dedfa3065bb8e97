#include "io/circuits/logic.h"

#include "core/memory.h"
#include "io/text.h"

static enum gate_type complement(enum gate_type type)
{
    static const enum gate_type opposite[NUM_GATE_TYPES] = {
        [GATE_AND] = GATE_NAND, [GATE_NAND] = GATE_AND, [GATE_OR] = GATE_NOR,
        [GATE_NOR] = GATE_OR,   [GATE_XOR] = GATE_XNOR, [GATE_XNOR] = GATE_XOR,
        [GATE_ANDN] = GATE_ORN, [GATE_ORN] = GATE_ANDN};
    return opposite[type];
}

static uint32_t add_gate(struct netlist *netlist, enum gate_type type, uint32_t a, uint32_t b)
{
    const uint32_t literal = netlist_add(netlist, NULL, NOT_A_VECTOR);
    struct net *net = netlist_net(netlist, literal);
    net->kind = NET_GATE;
    net->driver = (struct gate){a, b, type};
    return literal;
}

/* The constant 1 is an operand in its own right, not an inverted 0. */
static bool is_inverted(uint32_t literal)
{
    return literal > 1 && (literal & 1);
}

uint32_t logic_gate(struct netlist *netlist, enum gate_type type, uint32_t a, uint32_t b)
{
    if (a < 2 && b < 2)
        return gate_apply(type, a, b) & 1;
    const bool not_a = is_inverted(a), not_b = is_inverted(b);
    a ^= not_a;
    b ^= not_b;
    if (type == GATE_XOR)
        return add_gate(netlist, not_a == not_b ? GATE_XOR : GATE_XNOR, a, b);
    if (not_a && not_b)
        return add_gate(netlist, type == GATE_AND ? GATE_NOR : GATE_NAND, a, b);
    if (not_a || not_b)
        type = type == GATE_AND ? GATE_ANDN : GATE_ORN;
    return add_gate(netlist, type, not_a ? b : a, not_a ? a : b);
}

uint32_t logic_tree(struct netlist *netlist, enum gate_type type, uint32_t *operands, size_t count)
{
    if (count == 0)
        return type == GATE_AND;
    for (; count > 1; count = (count + 1) / 2)
        for (size_t k = 0; k < count; k += 2)
            operands[k / 2] = k + 1 < count
                                  ? logic_gate(netlist, type, operands[k], operands[k + 1])
                                  : operands[k];
    return operands[0];
}

uint32_t logic_mux(struct netlist *netlist, uint32_t select, uint32_t if_1, uint32_t if_0)
{
    if (select < 2 || if_1 == if_0)
        return select ? if_1 : if_0;
    if (if_1 < 2 && if_0 < 2)
        return select ^ if_0;
    if (if_1 == (if_0 ^ 1))
        return logic_gate(netlist, GATE_XOR, if_0, select);
    if (if_0 < 2)
        return logic_gate(netlist, if_0 ? GATE_OR : GATE_AND, if_1, select ^ if_0);
    if (if_1 < 2)
        return logic_gate(netlist, if_1 ? GATE_OR : GATE_AND, if_0, select ^ if_1 ^ 1);
    const uint32_t chosen_1 = logic_gate(netlist, GATE_AND, if_1, select);
    const uint32_t chosen_0 = logic_gate(netlist, GATE_AND, if_0, select ^ 1);
    return logic_gate(netlist, GATE_OR, chosen_1, chosen_0);
}

uint32_t logic_lookup(struct netlist *netlist, uint32_t *table, size_t length,
                      const uint32_t *inputs, size_t num_inputs)
{
    for (size_t input = 0; input < num_inputs; input++, length = (length + 1) / 2)
        for (size_t k = 0; k < length; k += 2)
            table[k / 2] =
                logic_mux(netlist, inputs[input], k + 1 < length ? table[k + 1] : 0, table[k]);
    return table[0];
}

/* A gate for an inverted literal. The cell's last gate is copied, as others may read it as it is.
 */
static uint32_t add_inversion(struct netlist *netlist, uint32_t inverted)
{
    const struct net net = *netlist_net(netlist, inverted);
    if (net.name)
        return add_gate(netlist, GATE_NOT, inverted ^ 1, inverted ^ 1);
    const struct gate gate = net.driver;
    const bool swap = gate.type == GATE_ANDN || gate.type == GATE_ORN;
    return add_gate(netlist, complement(gate.type), swap ? gate.b : gate.a, swap ? gate.a : gate.b);
}

bool logic_drive(struct netlist *netlist, uint32_t net, uint32_t value, struct error *err)
{
    if ((net & 1) || !netlist_net(netlist, net)->name)
        return refuse_at(err, netlist->line, "a constant or an expression cannot be driven");
    const uint32_t plain = is_inverted(value) ? add_inversion(netlist, value) : value;
    return netlist_connect(netlist, net, NET_ALIAS, (struct gate){.a = plain}, err);
}

const struct primitive *primitive_named(const char *lower_case_name)
{
    static const struct primitive primitives[] = {
        {"and", GATE_AND, false, false}, {"nand", GATE_AND, true, false},
        {"or", GATE_OR, false, false},   {"nor", GATE_OR, true, false},
        {"xor", GATE_XOR, false, false}, {"xnor", GATE_XOR, true, false},
        {"buf", GATE_AND, false, true},  {"not", GATE_AND, true, true}};
    for (size_t k = 0; k < COUNT_OF(primitives); k++)
        if (g_str_equal(lower_case_name, primitives[k].name))
            return &primitives[k];
    return NULL;
}

uint32_t logic_primitive(struct netlist *netlist, const struct primitive *primitive,
                         uint32_t *operands, size_t count)
{
    return logic_tree(netlist, primitive->type, operands, count) ^ primitive->inverted;
}
