#include "cells/stored_cells.h"

#include "kernels/portable.h"

static void pass_cell(struct words *words, struct cell *cell)
{
    pass_count(words, &cell->function);
    const uint32_t both = pass_word(words, (uint32_t)cell->type << 16 | cell->num_operands);
    cell->num_operands = (uint16_t)both;
    cell->type = (uint16_t)(both >> 16);
    for (unsigned k = 0; k < lesser(cell->num_operands, MAX_CELL_INPUTS); k++)
        cell->operands[k] = pass_word(words, cell->operands[k]);
}

bool pass_network(struct words *words, struct network *network, const struct network *outline,
                  const struct technology *technology)
{
    if (!pass_word(words, network->outputs != NULL))
        return true;
    if (!words->out)
        *network = network_new(outline->num_inputs, outline->num_outputs);
    const uint32_t cells = pass_word(words, network->num_cells);
    for (uint32_t i = 0; i < cells && !words_ran_out(words); i++) {
        if (!words->out)
            network_add(network, (struct cell){0});
        pass_cell(words, network->cells + i);
    }
    for (uint32_t output = 0; output < network->num_outputs; output++)
        network->outputs[output] = pass_word(words, network->outputs[output]);
    struct error malformed;
    return words->out ||
           (!words_ran_out(words) && network_validate(network, technology, &malformed));
}
