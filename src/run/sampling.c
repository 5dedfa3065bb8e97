#include "run/sampling.h"

#include "core/memory.h"

#include <Random123/philox.h>
#include <glib.h>

/* Below `limit`, and a function of the seed and the row alone. */
static size_t draw(uint64_t seed, size_t row, size_t limit)
{
    enum { SAMPLE_STREAM = 0x726f7773 };
    const philox4x32_ctr_t counter = {{(uint32_t)row, SAMPLE_STREAM, SAMPLE_STREAM, SAMPLE_STREAM}};
    const philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};
    const philox4x32_ctr_t random = philox4x32(counter, key);
    return (size_t)(((uint64_t)random.v[0] << 32 | random.v[1]) % limit);
}

/* Takes each specified row with the chance that leaves every choice of `count` equally likely. */
static uint32_t *choose_rows(const struct table *table, size_t count, uint64_t seed)
{
    uint32_t *rows = allocate(count, sizeof *rows);
    size_t unseen = table_specified_rows(table);
    size_t chosen = 0;
    for (size_t word = 0; word < table->num_words; word++)
        for (uint64_t bits = table_specified_word(table, word); bits; bits &= bits - 1) {
            const size_t row = (64 * word) + (size_t)__builtin_ctzll(bits);
            if (draw(seed, row, unseen--) < count - chosen)
                rows[chosen++] = (uint32_t)row;
        }
    return rows;
}

bool table_hold_out(struct table *table, struct table *held_out, size_t count, uint64_t seed,
                    struct error *err)
{
    const size_t specified = table_specified_rows(table);
    if (count > specified)
        return refuse(err, "--sample %zu: the table has only %zu specified rows", count, specified);
    *held_out = *table;
    *table = (struct table){0};
    g_autofree uint32_t *rows = choose_rows(held_out, count, seed);
    if (!table_select_rows(table, held_out, rows, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        for (unsigned output = 0; output < table->ports.num_outputs; output++)
            table_set(held_out, rows[i], output, VALUE_FREE);
    return true;
}
