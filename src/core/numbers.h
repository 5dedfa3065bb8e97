/* The outputs of a row as one number. */
#pragma once
#include "core/goal.h"

/* Which output is this bit of the number, and the other way round. */
static inline unsigned number_output(struct number_format number, unsigned outputs, unsigned bit)
{
    return number.high_bit_first ? outputs - 1 - bit : bit;
}

/* `bits` has the number's low bit first. */
static inline int64_t number_value(struct number_format number, unsigned outputs, uint32_t bits)
{
    const uint32_t sign = (uint32_t)((uint64_t)number.is_signed << outputs >> 1);
    return (int64_t)(bits ^ sign) - sign;
}

/* The numbers of a word's 64 rows, in a numeric table; 0 for free rows. */
void table_numbers(const struct table *table, struct number_format number, size_t word,
                   int64_t numbers[64]);
