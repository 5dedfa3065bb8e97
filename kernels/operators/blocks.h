/* The table, a block of rows at a time. */
#pragma once
#include "kernels/operators/simulate.h"

HOT_FN const uint32_t *table_column(const struct problem *problem, uint32_t column)
{
    return in_device_memory(problem->table) +
           (size_t)column * problem->blocks * problem->block_words;
}

HOT_FN const uint32_t *table_bound(const struct problem *problem, uint32_t output, uint32_t high)
{
    return table_column(problem, (problem->listed ? problem->inputs : 0) + 2 * output + high);
}

HOT_FN uint32_t table_input_bits(const struct problem *problem, uint32_t input, uint32_t w)
{
    if (problem->listed)
        return table_column(problem, input)[w];
    /* Within a word: 0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000. */
    if (input < 5)
        return input == 0   ? 0xaaaaaaaau
               : input == 1 ? 0xccccccccu
               : input == 2 ? 0xf0f0f0f0u
               : input == 3 ? 0xff00ff00u
                            : 0xffff0000u;
    return spread(w >> (input - 5));
}

/* A full table's first ten inputs are the same in every block. */
HOT_FN void load_block_inputs(const struct workspace *ws, uint32_t first_word, bool first_block)
{
    const struct problem *problem = ws->problem;
    const uint32_t words = problem->block_words;
    lanes_sync();
    if (first_block)
        EACH_LANE (w, words)
            ws->values[w] = 0;
    for (uint32_t input = first_block || problem->listed ? 0 : 10; input < problem->inputs;
         input++) {
        uint32_t *const column = node_column(ws, input + 1);
        const word none = {0};
        if (problem->listed)
            EACH_WORD (w, words)
                WORD(column + w) = WORD(table_column(problem, input) + first_word + w);
        else if (input >= 10)
            EACH_WORD (w, words)
                WORD(column + w) = none + table_input_bits(problem, input, first_word);
        else
            EACH_LANE (w, words)
                column[w] = table_input_bits(problem, input, w);
    }
}

HOT_FN uint32_t comparison_work(const struct workspace *ws)
{
    return WORK_MOVE + (ws->numeric ? 8 : 4) * ws->num_outputs + ws->problem->inputs;
}
