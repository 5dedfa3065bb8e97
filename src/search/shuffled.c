#include "search/shuffled.h"

#include "core/memory.h"
#include "kernels/sweep/sweep.h"
#include "search/streams.h"

#include <stdlib.h>

enum { ROWS_BETWEEN_CLOCKS = 1 << 14 };

uint32_t shuffled_strips(size_t specified_rows)
{
    return strips_for((uint32_t)specified_rows);
}

static uint32_t *draw_row_order(const struct table *table, uint32_t length, struct stream stream,
                                const struct deadline *deadline)
{
    uint32_t *order = allocate(length, sizeof *order), count = 0;
    for (size_t word = 0; word < table->num_words; word++)
        for (uint64_t rows = table_specified_word(table, word); rows; rows &= rows - 1)
            order[count++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(rows);
    for (uint32_t i = count; i < length; i++)
        order[i] = order[i - count];
    for (uint32_t i = length; i > 1; i--) {
        if (i % ROWS_BETWEEN_CLOCKS == 0 && deadline_passed(deadline))
            break;
        const uint32_t other = draw_below(&stream, i), row = order[other];
        order[other] = order[i - 1];
        order[i - 1] = row;
    }
    return order;
}

static uint32_t pick_rows(const uint64_t *column, const uint32_t *rows)
{
    uint32_t word = 0;
    for (uint32_t i = 0; i < 32; i++)
        word |= (uint32_t)(column[rows[i] / 64] >> rows[i] % 64 & 1) << i;
    return word;
}

static uint32_t pick_input(const struct table *table, unsigned input, const uint32_t *rows)
{
    if (table->inputs)
        return pick_rows(table->inputs + input * table->num_words, rows);
    uint32_t word = 0;
    for (uint32_t i = 0; i < 32; i++)
        word |= (rows[i] >> input & 1) << i;
    return word;
}

uint32_t *shuffle_table(const struct table *table, uint64_t seed, const struct deadline *deadline)
{
    const unsigned inputs = table->ports.num_inputs, count = inputs + table->ports.num_outputs;
    const size_t words = (size_t)shuffled_strips(table_specified_rows(table)) * STRIP_WORDS;
    const bool has_free_values = table_has_free_values(table);
    uint32_t *order = draw_row_order(table, (uint32_t)(32 * words),
                                     stream_for(seed, FOR_SHUFFLE, 0, 0), deadline);
    uint32_t *columns = allocate(count * words, sizeof *columns);
    for (unsigned column = 0; column < count && !deadline_passed(deadline); column++)
        for (size_t word = 0; word < words; word++) {
            const uint32_t *rows = order + 32 * word;
            columns[column * words + word] =
                column < inputs ? pick_input(table, column, rows)
                : has_free_values
                    ? pick_rows(table->specified + (column - inputs) * table->num_words, rows)
                    : UINT32_MAX;
        }
    free(order);
    if (!deadline_passed(deadline))
        return columns;
    free(columns);
    return NULL;
}
