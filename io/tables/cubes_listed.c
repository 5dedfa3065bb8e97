#include "io/tables/cubes_listed.h"

#include "core/memory.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Doubles the cubes from `first` on: the copies have a 1 at the given input. */
static void split(struct cubes *rows, size_t first, size_t word, uint64_t bit)
{
    for (size_t i = first, end = rows->count; i < end; i++) {
        struct cube *copy = cubes_append(rows);
        memcpy(copy, cube_at(rows, i), rows->cube_size);
        cube_ones(copy)[word] |= bit;
    }
}

static void expand_dashes(struct cubes *cubes)
{
    const struct cubes old = *cubes;
    cubes->storage = NULL;
    cubes->count = cubes->capacity = 0;
    for (size_t i = 0; i < old.count; i++) {
        struct cube *cube = cube_at(&old, i);
        const size_t first = cubes->count;
        struct cube *row = memcpy(cubes_append(cubes), cube, old.cube_size);
        memset(cube_dashes(row), 0, old.input_words * sizeof(uint64_t));
        for (size_t word = 0; word < old.input_words; word++)
            for (uint64_t rest = cube_dashes(cube)[word]; rest; rest &= rest - 1)
                split(cubes, first, word, rest & -rest);
    }
    free(old.storage);
}

static guint hash_inputs(gconstpointer key)
{
    const struct cube *cube = key;
    uint64_t hash = 0;
    for (size_t word = 0; word < cube->input_words; word++) {
        hash = (hash ^ cube->bits[word]) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return (guint)hash;
}

static gboolean same_inputs(gconstpointer first, gconstpointer second)
{
    const struct cube *a = first, *b = second;
    return memcmp(a->bits, b->bits, a->input_words * sizeof(uint64_t)) == 0;
}

/* Adds what row `index` says to `merged`, a copy of the first row with the same inputs. */
static bool merge(const struct cubes *cubes, size_t index, struct cube *merged, struct error *err)
{
    struct cube *row = cube_at(cubes, index);
    for (unsigned word = 0; word < cubes->output_words; word++) {
        for (enum table_value value = VALUE_0; value <= VALUE_FREE; value++)
            cube_outputs(cubes, merged, value)[word] |= cube_outputs(cubes, row, value)[word];
        const uint64_t both =
            cube_outputs(cubes, merged, VALUE_0)[word] & cube_outputs(cubes, merged, VALUE_1)[word];
        if (both)
            return refuse_conflict(cubes, index, 64 * word + (unsigned)__builtin_ctzll(both), err);
    }
    return true;
}

/* The rows stay as they are until the end, so that a conflict can name both of its lines. */
static bool merge_repeats(struct cubes *cubes, struct error *err)
{
    struct cubes distinct = *cubes;
    distinct.storage = allocate(cubes->capacity, cubes->cube_size); /* so that none moves */
    distinct.count = 0;
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_inputs, same_inputs);
    for (size_t i = 0; i < cubes->count; i++) {
        struct cube *row = cube_at(cubes, i), *merged = g_hash_table_lookup(seen, row);
        if (!merged) {
            g_hash_table_add(seen, memcpy(cubes_append(&distinct), row, cubes->cube_size));
        } else if (!merge(cubes, i, merged, err)) {
            free(distinct.storage);
            return false;
        }
    }
    free(cubes->storage);
    *cubes = distinct;
    return true;
}

/* Sets `row_bit` in the columns that the 64 `bits` select. */
static void scatter(uint64_t *columns, uint64_t bits, uint64_t row_bit)
{
    for (; bits; bits &= bits - 1)
        columns[__builtin_ctzll(bits)] |= row_bit;
}

static void transpose_word(const struct cubes *cubes, struct table *table, size_t word)
{
    uint64_t inputs[MAX_INPUTS] = {0}, values[MAX_OUTPUTS] = {0}, specified[MAX_OUTPUTS] = {0};
    for (size_t row = 64 * word; row < MIN(cubes->count, 64 * (word + 1)); row++) {
        struct cube *cube = cube_at(cubes, row);
        const uint64_t row_bit = (uint64_t)1 << row % 64;
        for (size_t i = 0; i < cubes->input_words; i++)
            scatter(inputs + 64 * i, cube_ones(cube)[i], row_bit);
        for (size_t i = 0; i < cubes->output_words; i++) {
            const uint64_t kept =
                cubes->free_wins ? ~cube_outputs(cubes, cube, VALUE_FREE)[i] : UINT64_MAX;
            const uint64_t ones = cube_outputs(cubes, cube, VALUE_1)[i] & kept;
            const uint64_t zeros = cube_outputs(cubes, cube, VALUE_0)[i] & kept;
            scatter(values + 64 * i, ones, row_bit);
            scatter(specified + 64 * i, ones | zeros, row_bit);
        }
    }
    for (unsigned input = 0; input < table->ports.num_inputs; input++)
        table->inputs[input * table->num_words + word] = inputs[input];
    for (unsigned output = 0; output < table->ports.num_outputs; output++) {
        table->values[output * table->num_words + word] = values[output];
        table->specified[output * table->num_words + word] = specified[output];
    }
}

bool cubes_to_listed_table(struct cubes *cubes, struct table *table, bool keep_rows,
                           struct error *err)
{
    const unsigned inputs = cubes->ports.num_inputs;
    if (cubes->unlisted != VALUE_FREE)
        return refuse(err,
                      "%u inputs; a full table has at most %d, and this one is full because its "
                      "unlisted rows are %d. A wider one must list samples and leave the rest "
                      "free (in a PLA, .type fr)",
                      inputs, MAX_FULL_INPUTS, cubes->unlisted == VALUE_1);
    if (cubes->rows > cubes->count && cubes->rows > MAX_EXPANDED_ROWS)
        return refuse(err,
                      "%u inputs; past %d a table is a list of rows, and the dashes in these "
                      "inputs stand for more than the limit of %d rows",
                      inputs, MAX_FULL_INPUTS, MAX_EXPANDED_ROWS);
    if (cubes->count == 0)
        return refuse(err, "the list has no rows");
    if (cubes->rows > cubes->count)
        expand_dashes(cubes);
    if ((!keep_rows && !merge_repeats(cubes, err)) ||
        !table_init_listed(table, inputs, cubes->ports.num_outputs, cubes->count, err))
        return false;
    for (size_t word = 0; word < table->num_words; word++)
        transpose_word(cubes, table, word);
    return true;
}
