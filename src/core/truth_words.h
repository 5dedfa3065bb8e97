/* Full truth tables as words. A table of fewer than six variables is repeated to fill its word. */
#pragma once
#include "core/map.h"
#include "core/table.h"

enum { WORD_VARIABLES = 6 };

static inline size_t words_for(unsigned variables)
{
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): a table has at most MAX_FULL_INPUTS
    return variables > WORD_VARIABLES ? (size_t)1 << (variables - WORD_VARIABLES) : 1;
}

/* The rows of a word in which one of its six variables is 1. */
static inline uint64_t variable_rows(unsigned variable)
{
    return ~(UINT64_MAX / (((uint64_t)1 << (1U << variable)) + 1));
}

/* The word's function with one variable fixed. */
static inline uint64_t word_cofactor(uint64_t word, unsigned variable, bool value)
{
    const unsigned distance = 1U << variable;
    const uint64_t kept = (value ? word >> distance : word) & ~variable_rows(variable);
    return kept | kept << distance;
}

static inline uint64_t fill_word(uint64_t word, unsigned variables)
{
    for (unsigned variable = variables; variable < WORD_VARIABLES; variable++)
        word = word_cofactor(word, variable, false);
    return word;
}

/* Makes input order[k] the table's variable k. */
void reorder_rows(uint64_t *rows, unsigned variables, const uint8_t *order);
