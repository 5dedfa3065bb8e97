#include "technologies.h"

#include "core/memory.h"

#include <stdlib.h>

#define A 0xaaaaaaaaaaaaaaaaU
#define B 0xccccccccccccccccU
#define C 0xf0f0f0f0f0f0f0f0U
#define D 0xff00ff00ff00ff00U
#define E 0xffff0000ffff0000U
#define CELL(inputs, rows, area, time)                                                             \
    {                                                                                              \
        .num_inputs = (inputs), .function = (rows), .cost = (area), .delay = (time)                \
    }
#define GATE(inputs, rows) CELL(inputs, rows, 1000, DELAY_SCALE)

static struct cell_type mux_gates[] = {GATE(2, (A & B)), GATE(2, A ^ B), GATE(1, ~A),
                                       GATE(3, (A & B) | (~A & C))};
static struct cell_type majority_gates[] = {GATE(3, (A & B) | (C & (A | B))), GATE(1, ~A)};
static struct cell_type small_cells[] = {CELL(1, ~A, 16000, 30),
                                         CELL(1, ~A, 24000, 20),
                                         CELL(1, A, 24000, 50),
                                         CELL(2, ~(A &B), 24000, 40),
                                         CELL(2, ~(A | B), 24000, 60),
                                         CELL(2, A ^ B, 56000, 90),
                                         CELL(3, ~((A & B) | C), 32000, 70),
                                         CELL(4, ~((A & B) | (C & D)), 40000, 80),
                                         CELL(5, ~((A & B) | (C & D) | E), 48000, 99)};
static struct cell_type nand_cell[] = {CELL(2, ~(A &B), 1500, 7)};

const struct technology technologies[NUM_TECHNOLOGIES] = {
    [LUT3] = {.lut_inputs = 3},
    [LUT4] = {.lut_inputs = 4},
    [LUT6] = {.lut_inputs = 6},
    [MUX_LIST] = {.num_types = COUNT_OF(mux_gates), .types = mux_gates},
    [MAJORITY_LIST] = {.num_types = COUNT_OF(majority_gates), .types = majority_gates},
    [SMALL_LIBRARY] = {.num_types = COUNT_OF(small_cells),
                       .types = small_cells,
                       .is_library = true},
    [NAND_LIBRARY] = {.num_types = COUNT_OF(nand_cell), .types = nand_cell, .is_library = true}};
const struct technology monotone_list = {.num_types = 1, .types = majority_gates};

static bool cell_value(const struct cell *cell, const bool *values)
{
    unsigned entry = 0;
    for (unsigned k = 0; k < cell->num_operands; k++)
        entry |= (unsigned)values[cell->operands[k]] << k;
    return cell->function >> entry & 1;
}

void assert_network_is_right(const struct network *network, const struct technology *technology,
                             const struct table *table)
{
    struct error err;
    assert_true(network_validate(network, technology, &err));
    bool *values = allocate(network_nodes(network), sizeof *values);
    for (size_t row = 0; row < table->num_rows; row++) {
        for (unsigned input = 0; input < network->num_inputs; input++)
            values[1 + input] = table_input(table, row, input);
        for (uint32_t i = 0; i < network->num_cells; i++)
            values[network_first_cell(network) + i] = cell_value(network->cells + i, values);
        for (unsigned output = 0; output < network->num_outputs; output++) {
            const uint32_t literal = network->outputs[output];
            const enum table_value wanted = table_get(table, row, output);
            assert_true(wanted == VALUE_FREE || wanted == (values[literal / 2] ^ (literal & 1)));
        }
    }
    free(values);
}
