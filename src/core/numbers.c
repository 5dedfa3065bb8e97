#include "core/numbers.h"

#include "core/transpose.h"

void table_numbers(const struct table *table, struct number_format number, size_t word,
                   int64_t numbers[64])
{
    const unsigned outputs = table->ports.num_outputs;
    uint64_t bits[64] = {0};
    for (unsigned bit = 0; bit < outputs; bit++)
        bits[bit] = table->values[number_output(number, outputs, bit) * table->num_words + word];
    transpose_bits(bits);
    for (unsigned row = 0; row < 64; row++)
        numbers[row] = number_value(number, outputs, (uint32_t)bits[row]);
}
