/* A circuit is a list of gates, each reading only earlier nodes, so one forward pass evaluates it.
 * Node 0 is the constant 0, nodes 1 to num_inputs are the inputs, and the gates follow.
 * A literal is 2 * node, plus 1 if inverted: 0 is false and 1 is true.
 *
 * Where inverters are free, the search gives AND and XOR gates with inverted literals. Where they
 * count, it gives the gate set's own gates, and no literal but the constant 1 is inverted. */
#pragma once
#include "core/error.h"
#include "core/ports.h"

#include <stdint.h>

enum { MAX_CIRCUIT_GATES = 1 << 22 };

/* Checkpoints store these numbers. */
enum gate_type {
    GATE_AND,
    GATE_XOR,
    GATE_OR,
    GATE_NAND,
    GATE_NOR,
    GATE_XNOR,
    GATE_ANDN, /* a & ~b */
    GATE_ORN,  /* a | ~b */
    GATE_NOT,  /* ~a; b equals a */
    NUM_GATE_TYPES
};

struct gate {
    uint32_t a, b; /* literals of earlier nodes */
    enum gate_type type;
};

struct circuit {
    struct ports ports;
    uint32_t num_gates, capacity;
    struct gate *gates;
    uint32_t *outputs; /* a literal for each output */
    /* NULL, or the mapped circuit that the gates were made from (network.h). Copying keeps it. Who
     * changes the function or the order of the ports must change it alike, or drop it. */
    struct network *network;
};

const char *gate_type_name(enum gate_type type); /* "and", "xor", ... */
uint64_t gate_apply(enum gate_type type, uint64_t a, uint64_t b);

static inline uint32_t input_literal(unsigned input)
{
    return 2 * (input + 1);
}

/* The node of gate 0. */
static inline uint32_t circuit_first_gate(const struct circuit *circuit)
{
    return circuit->ports.num_inputs + 1;
}

/* No gates, and every output 0. */
struct circuit circuit_new(unsigned num_inputs, unsigned num_outputs);
struct circuit circuit_copy(const struct circuit *circuit);
void circuit_free(struct circuit *circuit);

/* Gate for gate and output for output. The two must have equally many outputs. */
bool circuit_same_gates(const struct circuit *a, const struct circuit *b);

/* Makes room for so many gates in all, which only saves time. */
void circuit_reserve(struct circuit *circuit, uint32_t gates);

/* Appends a gate as given and returns its literal. */
uint32_t circuit_add(struct circuit *circuit, enum gate_type type, uint32_t a, uint32_t b);

/* These add no gate where the operands are constant, equal or opposite. */
uint32_t circuit_and(struct circuit *circuit, uint32_t a, uint32_t b);
uint32_t circuit_or(struct circuit *circuit, uint32_t a, uint32_t b); /* an inverted AND */
uint32_t circuit_xor(struct circuit *circuit, uint32_t a, uint32_t b);

/* Drops the gates that no output depends on. Keeps the function and the gate order. */
void circuit_sweep(struct circuit *circuit);

/* The same function and ports in AND gates, and XOR gates if `keep_xor`, with constants folded,
 * equal gates shared and dead ones dropped. */
struct circuit circuit_lower(const struct circuit *circuit, bool keep_xor);

/* Gates on the longest path. NOT gates add a level only if `count_inverters`. */
unsigned circuit_depth(const struct circuit *circuit, bool count_inverters);

/* Run this on every circuit that is loaded or received. */
bool circuit_validate(const struct circuit *circuit, struct error *err);
