/* Builds a file's cells in a netlist. An inversion inside a cell goes into the type of a gate, so a
 * cell of two inputs becomes one gate however the file spells it, and no literal stays inverted. */
#pragma once
#include "io/circuits/netlist.h"

/* `type` is GATE_AND, GATE_OR or GATE_XOR. Makes a gate unless both operands are constant. */
uint32_t logic_gate(struct netlist *netlist, enum gate_type type, uint32_t a, uint32_t b);
/* The same over any number of operands, as a balanced tree. Overwrites them. */
uint32_t logic_tree(struct netlist *netlist, enum gate_type type, uint32_t *operands, size_t count);
uint32_t logic_mux(struct netlist *netlist, uint32_t select, uint32_t if_1, uint32_t if_0);
/* The entry of `table` that the inputs number, the first being the low bit; 0 past its end.
 * Overwrites the table. */
uint32_t logic_lookup(struct netlist *netlist, uint32_t *table, size_t length,
                      const uint32_t *inputs, size_t num_inputs);

/* Ends a cell: the undriven `net` takes its value. */
bool logic_drive(struct netlist *netlist, uint32_t net, uint32_t value, struct error *err);

/* A gate that BENCH and Verilog know by name: a tree of `type`, perhaps inverted. */
struct primitive {
    const char *name;
    enum gate_type type;
    bool inverted, single_input;
};

const struct primitive *primitive_named(const char *lower_case_name); /* or NULL */
/* Overwrites the operands. */
uint32_t logic_primitive(struct netlist *netlist, const struct primitive *primitive,
                         uint32_t *operands, size_t count);
