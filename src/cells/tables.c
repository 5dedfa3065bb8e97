#include "cells/tables.h"

#include "core/memory.h"
#include "core/truth_words.h"

#include <stdlib.h>
#include <string.h>

/* A tree of multiplexers, with the first operand nearest the entries. */
static uint64_t apply(uint64_t function, const uint64_t *operands, unsigned count)
{
    uint64_t rows[1 << MAX_CELL_INPUTS];
    for (unsigned entry = 0; entry < 1U << count; entry++)
        rows[entry] = 0 - (function >> entry & 1);
    for (unsigned k = 0; k < count; k++)
        for (size_t i = 0; i < (size_t)1 << (count - k - 1); i++)
            rows[i] = (rows[2 * i] & ~operands[k]) | (rows[2 * i + 1] & operands[k]);
    return *rows;
}

uint64_t function_of_wiring(const struct cell *cell)
{
    uint64_t operands[MAX_CELL_INPUTS] = {0};
    for (unsigned k = 0; k < cell->num_operands; k++)
        operands[k] = cell->operands[k] ? variable_rows(cell->operands[k] - 1) : 0;
    return apply(cell->function, operands, cell->num_operands);
}

uint64_t with_inverted_inputs(uint64_t function, uint32_t inputs)
{
    for (unsigned input = 0; input < MAX_CELL_INPUTS; input++)
        if (inputs >> input & 1)
            function = (word_cofactor(function, input, false) & variable_rows(input)) |
                       (word_cofactor(function, input, true) & ~variable_rows(input));
    return function;
}

static bool depends_on(uint64_t function, unsigned input)
{
    return word_cofactor(function, input, false) != word_cofactor(function, input, true);
}

uint32_t count_support(uint64_t function)
{
    uint32_t count = 0;
    for (unsigned input = 0; input < MAX_CELL_INPUTS; input++)
        count += depends_on(function, input);
    return count;
}

struct cell tidy_lut(struct cell lut)
{
    struct cell tidy = {0}, wiring = lut;
    for (unsigned k = 0; k < lut.num_operands; k++) {
        unsigned place = 0;
        while (place < tidy.num_operands && tidy.operands[place] != lut.operands[k])
            place++;
        const bool counts = lut.operands[k] && depends_on(lut.function, k);
        if (counts && place == tidy.num_operands)
            tidy.operands[tidy.num_operands++] = lut.operands[k];
        wiring.operands[k] = counts ? place + 1 : 0;
    }
    if (tidy.num_operands == lut.num_operands)
        return lut;
    tidy.function = function_of_wiring(&wiring);
    return tidy_lut(tidy);
}

struct network tidy_luts(const struct network *network)
{
    const uint32_t first = network_first_cell(network);
    struct network tidy = network_new(network->num_inputs, network->num_outputs);
    uint32_t *literals = allocate(network_nodes(network), sizeof *literals);
    for (uint32_t node = 0; node < first; node++)
        literals[node] = 2 * node;
    for (uint32_t i = 0; i < network->num_cells; i++) {
        struct cell lut = network->cells[i];
        for (unsigned k = 0; k < lut.num_operands; k++) {
            lut.function = with_inverted_inputs(lut.function, (literals[lut.operands[k]] & 1) << k);
            lut.operands[k] = literals[lut.operands[k]] / 2;
        }
        lut = tidy_lut(lut);
        literals[first + i] = !lut.num_operands                  ? lut.function & 1
                              : lut.function == variable_rows(0) ? 2 * *lut.operands
                                                                 : 2 * network_add(&tidy, lut);
    }
    for (uint32_t output = 0; output < tidy.num_outputs; output++)
        tidy.outputs[output] =
            literals[network->outputs[output] / 2] ^ (network->outputs[output] & 1);
    free(literals);
    network_sweep(&tidy);
    return tidy;
}

void fill_input_columns(uint64_t *columns, uint32_t inputs)
{
    for (unsigned input = 0; input < inputs; input++)
        for (size_t w = 0; w < words_for(inputs); w++)
            *columns++ = input < WORD_VARIABLES ? variable_rows(input)
                                                : 0 - (w >> (input - WORD_VARIABLES) & 1);
}

uint64_t *simulate_network(const struct network *network, const uint64_t *inputs, size_t words)
{
    uint64_t *values = allocate(network_nodes(network) * words, sizeof *values);
    uint64_t *next = values + network_first_cell(network) * words;
    memcpy(values + words, inputs, network->num_inputs * words * sizeof *values);
    for (uint32_t i = 0; i < network->num_cells; i++)
        for (size_t w = 0; w < words; w++) {
            const struct cell *cell = network->cells + i;
            uint64_t operands[MAX_CELL_INPUTS] = {0};
            for (unsigned k = 0; k < cell->num_operands; k++)
                operands[k] = values[cell->operands[k] * words + w];
            *next++ = apply(cell->function, operands, cell->num_operands);
        }
    return values;
}
