#include "io/circuits/yosys_cells.h"

#include "core/memory.h"
#include "io/circuits/logic.h"

#include <string.h>

enum { MAX_PINS = 20 };

enum shape {
    PAIRS,      /* `type` joins the inputs in pairs, and its dual joins the pairs */
    NOT_SECOND, /* the same, with B inverted */
    SELECTOR    /* the pins from S on choose one of those before */
};

static const struct yosys_cell {
    const char *name, *inputs;
    enum shape shape;
    enum gate_type type;
    bool inverted;
} cells[] = {{"$_BUF_", "A", PAIRS, GATE_AND, false},
             {"$_NOT_", "A", PAIRS, GATE_AND, true},
             {"$_AND_", "AB", PAIRS, GATE_AND, false},
             {"$_NAND_", "AB", PAIRS, GATE_AND, true},
             {"$_OR_", "AB", PAIRS, GATE_OR, false},
             {"$_NOR_", "AB", PAIRS, GATE_OR, true},
             {"$_XOR_", "AB", PAIRS, GATE_XOR, false},
             {"$_XNOR_", "AB", PAIRS, GATE_XOR, true},
             {"$_ANDNOT_", "AB", NOT_SECOND, GATE_AND, false},
             {"$_ORNOT_", "AB", NOT_SECOND, GATE_OR, false},
             {"$_AOI3_", "ABC", PAIRS, GATE_AND, true},
             {"$_OAI3_", "ABC", PAIRS, GATE_OR, true},
             {"$_AOI4_", "ABCD", PAIRS, GATE_AND, true},
             {"$_OAI4_", "ABCD", PAIRS, GATE_OR, true},
             {"$_MUX_", "ABS", .shape = SELECTOR},
             {"$_NMUX_", "ABS", .shape = SELECTOR, .inverted = true},
             {"$_MUX4_", "ABCDST", .shape = SELECTOR},
             {"$_MUX8_", "ABCDEFGHSTU", .shape = SELECTOR},
             {"$_MUX16_", "ABCDEFGHIJKLMNOPSTUV", .shape = SELECTOR}};

static uint32_t build_function(struct netlist *netlist, const struct yosys_cell *cell,
                               uint32_t *inputs, size_t count)
{
    if (cell->shape == SELECTOR) {
        const size_t choices = strcspn(cell->inputs, "S");
        return logic_lookup(netlist, inputs, choices, inputs + choices, count - choices);
    }
    inputs[1] ^= cell->shape == NOT_SECOND;
    const uint32_t first = logic_tree(netlist, cell->type, inputs, MIN(count, 2));
    if (count <= 2)
        return first;
    const uint32_t second = logic_tree(netlist, cell->type, inputs + 2, count - 2);
    return logic_gate(netlist, cell->type == GATE_AND ? GATE_OR : GATE_AND, first, second);
}

bool yosys_cell_build(struct netlist *netlist, const char *name)
{
    const struct yosys_cell *cell = cells;
    while (!g_str_equal(cell->name, name))
        if (++cell == cells + COUNT_OF(cells))
            return false;
    struct error never; /* each net is new, and gets one driver */
    uint32_t inputs[MAX_PINS] = {0};
    const size_t count = strlen(cell->inputs);
    for (size_t k = 0; k < count; k++) {
        inputs[k] = netlist_named(netlist, (char[]){cell->inputs[k], '\0'});
        netlist_add_input(netlist, inputs[k], &never);
    }
    const uint32_t output = netlist_named(netlist, "Y");
    netlist_add_output(netlist, output);
    return logic_drive(netlist, output,
                       build_function(netlist, cell, inputs, count) ^ cell->inverted, &never);
}
