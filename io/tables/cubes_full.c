#include "io/tables/cubes_full.h"

#include "core/memory.h"

#include <stdlib.h>

/* Until the last step, the table's `values` hold the 1s and its `specified` the 0s. */
struct canvas {
    struct table *table;
    uint64_t *planes[3]; /* by value, then [output][word] */
    uint64_t *listed;    /* the rows that some cube covers */
};

/* The rows of a cube: the same bits in every word whose number matches. */
struct footprint {
    uint64_t bits;
    size_t first_word, varying;
};

static uint64_t rows_of_word(const struct table *table)
{
    return table->num_rows < 64 ? ((uint64_t)1 << table->num_rows) - 1 : UINT64_MAX;
}

static struct footprint footprint_of(struct cube *cube)
{
    const uint64_t ones = *cube_ones(cube), dashes = *cube_dashes(cube);
    uint64_t bits = (uint64_t)1 << ones % 64;
    for (uint64_t rest = dashes % 64; rest; rest &= rest - 1)
        bits |= bits << (rest & -rest);
    return (struct footprint){bits, ones / 64, dashes / 64};
}

/* Returns whether it met a bit of `opposite`, which may be NULL. */
static bool paint(uint64_t *column, const uint64_t *opposite, struct footprint footprint)
{
    uint64_t met = 0;
    size_t subset = 0;
    do {
        const size_t word = footprint.first_word | subset;
        column[word] |= footprint.bits;
        met |= opposite ? opposite[word] : 0;
        subset = (subset - footprint.varying) & footprint.varying;
    } while (subset);
    return met & footprint.bits;
}

static bool paint_cube(const struct canvas *canvas, const struct cubes *cubes, size_t index,
                       struct error *err)
{
    struct cube *cube = cube_at(cubes, index);
    const struct footprint footprint = footprint_of(cube);
    paint(canvas->listed, NULL, footprint);
    for (enum table_value value = VALUE_0; value <= VALUE_FREE; value++)
        for (unsigned word = 0; word < cubes->output_words; word++)
            for (uint64_t rest = cube_outputs(cubes, cube, value)[word]; rest; rest &= rest - 1) {
                const unsigned output = 64 * word + (unsigned)__builtin_ctzll(rest);
                const size_t column = output * canvas->table->num_words;
                const uint64_t *opposite =
                    value == VALUE_FREE ? NULL : canvas->planes[VALUE_1 - value] + column;
                if (paint(canvas->planes[value] + column, opposite, footprint))
                    return refuse_conflict(cubes, index, output, err);
            }
    return true;
}

static void settle(const struct canvas *canvas, const struct cubes *cubes)
{
    struct table *table = canvas->table;
    for (size_t i = 0; i < table->ports.num_outputs * table->num_words; i++) {
        const uint64_t given = canvas->planes[VALUE_0][i] | canvas->planes[VALUE_1][i];
        const uint64_t freed = canvas->planes[VALUE_FREE][i];
        const uint64_t unlisted = ~(given | freed) & rows_of_word(table);
        const uint64_t kept = cubes->free_wins ? given & ~freed : given;
        table->specified[i] = kept | (cubes->unlisted == VALUE_FREE ? 0 : unlisted);
        table->values[i] = (table->values[i] & kept) | (cubes->unlisted == VALUE_1 ? unlisted : 0);
    }
}

bool cubes_to_full_table(const struct cubes *cubes, struct table *table, size_t *unlisted_rows,
                         struct error *err)
{
    if (!table_init_full(table, cubes->ports.num_inputs, cubes->ports.num_outputs, err))
        return false;
    uint64_t *freed = allocate(table->ports.num_outputs * table->num_words, sizeof *freed);
    const struct canvas canvas = {
        table,
        {[VALUE_0] = table->specified, [VALUE_1] = table->values, [VALUE_FREE] = freed},
        allocate(table->num_words, sizeof(uint64_t))};
    bool ok = true;
    for (size_t index = 0; ok && index < cubes->count; index++)
        ok = paint_cube(&canvas, cubes, index, err);
    if (ok)
        settle(&canvas, cubes);
    *unlisted_rows = table->num_rows;
    for (size_t word = 0; word < table->num_words; word++)
        *unlisted_rows -= (size_t)__builtin_popcountll(canvas.listed[word]);
    free(canvas.listed);
    free(freed);
    return ok;
}
