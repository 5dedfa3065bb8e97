#include "core/circuit.h"

#include "core/cell_list.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

const char *gate_type_name(enum gate_type type)
{
    static const char *const names[NUM_GATE_TYPES] = {"and",  "xor",  "or",  "nand", "nor",
                                                      "xnor", "andn", "orn", "not"};
    return names[type];
}

uint64_t gate_apply(enum gate_type type, uint64_t a, uint64_t b)
{
    switch (type) {
    case GATE_AND:
        return a & b;
    case GATE_XOR:
        return a ^ b;
    case GATE_OR:
        return a | b;
    case GATE_NAND:
        return ~(a & b);
    case GATE_NOR:
        return ~(a | b);
    case GATE_XNOR:
        return ~(a ^ b);
    case GATE_ANDN:
        return a & ~b;
    case GATE_ORN:
        return a | ~b;
    default:
        return ~a;
    }
}

struct circuit circuit_new(unsigned num_inputs, unsigned num_outputs)
{
    return (struct circuit){.ports = {num_inputs, num_outputs, NULL},
                            .outputs = allocate(num_outputs, sizeof(uint32_t))};
}

struct circuit circuit_copy(const struct circuit *circuit)
{
    const struct network network =
        circuit->network ? network_copy(circuit->network) : (struct network){0};
    return (struct circuit){
        .network = circuit->network ? duplicate(&network, 1, sizeof network) : NULL,
        .ports = ports_copy(&circuit->ports),
        .num_gates = circuit->num_gates,
        .capacity = circuit->num_gates,
        .gates = duplicate(circuit->gates, circuit->num_gates, sizeof(struct gate)),
        .outputs = duplicate(circuit->outputs, circuit->ports.num_outputs, sizeof(uint32_t))};
}

void circuit_free(struct circuit *circuit)
{
    ports_free(&circuit->ports);
    if (circuit->network)
        network_free(circuit->network);
    free(circuit->network);
    free(circuit->gates);
    free(circuit->outputs);
    *circuit = (struct circuit){0};
}

bool circuit_same_gates(const struct circuit *a, const struct circuit *b)
{
    return a->num_gates == b->num_gates &&
           memcmp(a->outputs, b->outputs, a->ports.num_outputs * sizeof *a->outputs) == 0 &&
           (!a->num_gates || memcmp(a->gates, b->gates, a->num_gates * sizeof *a->gates) == 0);
}

void circuit_reserve(struct circuit *circuit, uint32_t gates)
{
    if (gates <= circuit->capacity)
        return;
    circuit->capacity = gates;
    circuit->gates = reallocate(circuit->gates, gates, sizeof(struct gate));
}

uint32_t circuit_add(struct circuit *circuit, enum gate_type type, uint32_t a, uint32_t b)
{
    if (circuit->num_gates == circuit->capacity)
        circuit_reserve(circuit, 2 * circuit->capacity + 16);
    circuit->gates[circuit->num_gates] = (struct gate){a, b, type};
    return 2 * (circuit_first_gate(circuit) + circuit->num_gates++);
}

uint32_t circuit_and(struct circuit *circuit, uint32_t a, uint32_t b)
{
    if (a == 0 || b == 0 || a == (b ^ 1))
        return 0;
    if (a == 1 || a == b)
        return b;
    return b == 1 ? a : circuit_add(circuit, GATE_AND, a, b);
}

uint32_t circuit_or(struct circuit *circuit, uint32_t a, uint32_t b)
{
    return circuit_and(circuit, a ^ 1, b ^ 1) ^ 1;
}

uint32_t circuit_xor(struct circuit *circuit, uint32_t a, uint32_t b)
{
    if (a < 2 || b < 2 || a / 2 == b / 2)
        return a ^ b;
    return circuit_add(circuit, GATE_XOR, a & ~1u, b & ~1u) ^ ((a ^ b) & 1);
}

void circuit_sweep(struct circuit *circuit)
{
    const uint32_t first = circuit_first_gate(circuit);
    /* First a mark for each live node, then its new literal. */
    uint32_t *moved = allocate(first + circuit->num_gates, sizeof *moved);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        moved[circuit->outputs[output] / 2] = 1;
    for (uint32_t g = circuit->num_gates; g-- > 0;)
        if (moved[first + g])
            moved[circuit->gates[g].a / 2] = moved[circuit->gates[g].b / 2] = 1;
    for (uint32_t node = 0; node < first; node++)
        moved[node] = 2 * node;
    uint32_t kept = 0;
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        if (!moved[first + g])
            continue;
        const struct gate gate = circuit->gates[g];
        circuit->gates[kept] = (struct gate){moved[gate.a / 2] ^ (gate.a & 1),
                                             moved[gate.b / 2] ^ (gate.b & 1), gate.type};
        moved[first + g] = 2 * (first + kept++);
    }
    circuit->num_gates = kept;
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        circuit->outputs[output] =
            moved[circuit->outputs[output] / 2] ^ (circuit->outputs[output] & 1);
    free(moved);
}

unsigned circuit_depth(const struct circuit *circuit, bool count_inverters)
{
    const uint32_t first = circuit_first_gate(circuit);
    unsigned *level = allocate(first + circuit->num_gates, sizeof *level);
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        const unsigned a = level[gate.a / 2], b = level[gate.b / 2];
        level[first + g] = (a > b ? a : b) + (count_inverters || gate.type != GATE_NOT);
    }
    unsigned depth = 0;
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        if (level[circuit->outputs[output] / 2] > depth)
            depth = level[circuit->outputs[output] / 2];
    free(level);
    return depth;
}

bool circuit_validate(const struct circuit *circuit, struct error *err)
{
    const struct ports *ports = &circuit->ports;
    if (ports->num_inputs > MAX_CIRCUIT_INPUTS)
        return refuse(err, "%u inputs; a circuit has at most %d", ports->num_inputs,
                      MAX_CIRCUIT_INPUTS);
    if (ports->num_outputs < 1 || ports->num_outputs > MAX_CIRCUIT_OUTPUTS)
        return refuse(err, "%u outputs; a circuit has 1 to %d", ports->num_outputs,
                      MAX_CIRCUIT_OUTPUTS);
    if (circuit->num_gates > MAX_CIRCUIT_GATES)
        return refuse(err, "%u gates; a circuit has at most %d", circuit->num_gates,
                      MAX_CIRCUIT_GATES);
    const uint32_t first = circuit_first_gate(circuit);
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        if ((unsigned)gate.type >= NUM_GATE_TYPES)
            return refuse(err, "gate %u has no known type", g);
        if (gate.a / 2 >= first + g || gate.b / 2 >= first + g)
            return refuse(err, "gate %u reads a node that does not come before it", g);
    }
    for (unsigned output = 0; output < ports->num_outputs; output++)
        if (circuit->outputs[output] / 2 >= first + circuit->num_gates)
            return refuse(err, "output %u reads a node that does not exist", output);
    return true;
}
