#include "core/adder.h"

void column_push(struct column *column, uint32_t bit)
{
    column->bits[column->end++] = bit;
}

uint32_t column_add(struct circuit *circuit, struct column *column)
{
    struct column carries = {0};
    while (column->end - column->first > 1) {
        const uint32_t first = column->bits[column->first++],
                       second = column->bits[column->first++];
        const uint32_t third = column->first < column->end ? column->bits[column->first++] : 0;
        /* The first is the likeliest to be a carry, which arrives late, so it goes in last. */
        const uint32_t differ = circuit_xor(circuit, second, third);
        const uint32_t both = circuit_and(circuit, second, third);
        column_push(column, circuit_xor(circuit, first, differ));
        column_push(&carries, circuit_or(circuit, both, circuit_and(circuit, first, differ)));
    }
    const uint32_t sum = column->first < column->end ? column->bits[column->first] : 0;
    *column = carries;
    return sum;
}
