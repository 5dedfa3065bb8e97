#include "io/circuits/library_cells.h"

#include "io/circuits/logic.h"
#include "io/library/contents.h"

static bool build_constant(struct netlist *netlist, const struct spare_cell *constant)
{
    struct error never; /* the net is new */
    const uint32_t output = netlist_named(netlist, constant->outputs[0]);
    netlist_add_output(netlist, output);
    return logic_drive(netlist, output, constant->kind == SPARE_ONE, &never);
}

bool library_cell_build(struct netlist *netlist, const struct technology *library, const char *name)
{
    const struct cell_type *type = library_type(library, name);
    if (!type) {
        const struct spare_cell *spare = library_spare(library, name);
        return spare && spare->kind <= SPARE_ONE && build_constant(netlist, spare);
    }
    struct error never; /* a cell's pins have different names */
    uint32_t inputs[MAX_CELL_INPUTS], table[1 << MAX_CELL_INPUTS];
    for (unsigned k = 0; k < type->num_inputs; k++) {
        inputs[k] = netlist_named(netlist, type->input_pins[k]);
        netlist_add_input(netlist, inputs[k], &never);
    }
    const uint32_t output = netlist_named(netlist, type->output_pin);
    netlist_add_output(netlist, output);
    netlist_net(netlist, output)->type = (uint16_t)(type - library->types + 1);
    const unsigned rows = 1U << type->num_inputs;
    for (unsigned row = 0; row < rows; row++)
        table[row] = type->function >> row & 1;
    return logic_drive(netlist, output,
                       logic_lookup(netlist, table, rows, inputs, type->num_inputs), &never);
}
