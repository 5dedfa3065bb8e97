/* A circuit as netlist formats want it: one cell for each gate, with the inversions on its edges
 * folded in. Wires 0 and 1 are the constants, the inputs follow, and then one wire for each cell.
 */
#pragma once
#include "core/network.h"

#include <glib.h>

enum { FIRST_INPUT_WIRE = 2 };

struct operand {
    uint32_t wire;
    bool inverted;
};

/* A cell has inverted operands only where it mixes them with plain ones, and then its own value is
 * not inverted. Of two such operands the plain one is first. An inverter has a single operand. */
struct listed_cell {
    enum gate_type type; /* GATE_AND, GATE_OR or GATE_XOR */
    bool inverted;
    uint32_t first_operand, num_operands;
};

/* How far trees of like gates are merged. Anything under 3 merges nothing. */
struct fanin_limits {
    unsigned and_or, parity;
    bool unmixed; /* a merged cell's operands must be all plain or all inverted */
};

struct cells {
    const struct ports *ports; /* the circuit's */
    uint32_t first_cell, num_wires;
    GArray *cells, *operands;
    uint32_t *outputs; /* a wire for each output */
    bool *is_read;     /* for each wire, whether some cell reads it */
    bool *is_output;

    /* If there is a network, these are its cells, and only their operands say anything. */
    const struct network *network;
    const struct technology *technology; /* the network's, or NULL if that is not known */
};

struct cells cells_from_circuit(const struct circuit *circuit, struct fanin_limits limits);
/* The cells of the circuit's network, if it has one, and else as above. */
struct cells cells_as_mapped(const struct circuit *circuit, struct fanin_limits limits,
                             const struct technology *technology);
void cells_free(struct cells *cells);

static inline struct listed_cell *cell_of_wire(const struct cells *cells, uint32_t wire)
{
    return &g_array_index(cells->cells, struct listed_cell, wire - cells->first_cell);
}

static inline struct operand *cell_operands(const struct cells *cells,
                                            const struct listed_cell *cell)
{
    return &g_array_index(cells->operands, struct operand, cell->first_operand);
}

/* Whether the cells are a library's, and so are written as instances. */
static inline bool cells_are_instances(const struct cells *cells)
{
    return cells->technology && cells->technology->is_library;
}

/* NULL unless the wire's cell is of a technology with types. */
const struct cell_type *type_of_wire(const struct cells *cells, uint32_t wire);
/* Of the operands' wires, as in struct cell_type. The cell has at most six. */
uint64_t function_of_wire(const struct cells *cells, uint32_t wire);

/* Whether some operand is inverted. */
bool cell_is_mixed(const struct cells *cells, const struct listed_cell *cell);
/* "AND", "NAND", "OR", "NOR", "XOR", "XNOR", "NOT" or "BUFF", whatever the operands' inversions. */
const char *cell_name(const struct listed_cell *cell);
/* Whether some cell or output reads the wire. */
bool wire_is_used(const struct cells *cells, uint32_t wire);
