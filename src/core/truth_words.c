#include "core/truth_words.h"

static void swap_variables(uint64_t *rows, size_t words, unsigned low, unsigned high)
{
    /* Rows with low = 1 and high = 0 change places with those that have it the other way. */
    const size_t low_step = low < WORD_VARIABLES ? 0 : words_for(low);
    const size_t high_step = high < WORD_VARIABLES ? 0 : words_for(high);
    const unsigned low_shift = low_step ? 0 : 1U << low, high_shift = high_step ? 0 : 1U << high;
    const uint64_t mask = (low_step ? UINT64_MAX : ~variable_rows(low)) &
                          (high_step ? UINT64_MAX : ~variable_rows(high));
    for (size_t word = 0; word < words; word++) {
        if (word & (low_step | high_step))
            continue;
        uint64_t *a = &rows[word + low_step], *b = &rows[word + high_step];
        const uint64_t differ = (*a >> low_shift ^ *b >> high_shift) & mask;
        *a ^= differ << low_shift;
        *b ^= differ << high_shift;
    }
}

void reorder_rows(uint64_t *rows, unsigned variables, const uint8_t *order)
{
    uint8_t inputs[MAX_FULL_INPUTS];
    for (unsigned variable = 0; variable < MAX_FULL_INPUTS; variable++)
        inputs[variable] = variable;
    for (unsigned low = 0; low < variables; low++) {
        for (unsigned high = low + 1; high < variables; high++) {
            if (inputs[high] != order[low])
                continue;
            inputs[high] = inputs[low];
            swap_variables(rows, words_for(variables), low, high);
        }
    }
}
