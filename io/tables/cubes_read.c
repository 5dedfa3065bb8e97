#include "io/tables/cubes_read.h"

#include "io/tables/cubes_full.h"
#include "io/tables/cubes_listed.h"

#include <glib.h>

static bool to_table(struct cubes *cubes, struct table *table, const struct text *text,
                     const struct read_options *options, struct error *err)
{
    if (options->unlisted_zero && cubes->unlisted == VALUE_FREE)
        cubes->unlisted = VALUE_0;
    const bool plain_list =
        cubes->unlisted == VALUE_FREE && !cubes->free_wins && cubes->rows == cubes->count;
    if (cubes->ports.num_inputs > MAX_FULL_INPUTS || (options->keep_rows && plain_list))
        return cubes_to_listed_table(cubes, table, options->keep_rows, err);
    size_t unlisted;
    if (!cubes_to_full_table(cubes, table, &unlisted, err))
        return false;
    if (unlisted > 0 && cubes->unlisted == VALUE_FREE && cubes->expect_all_rows)
        warn_about(text, options,
                   "rows not listed: %zu of %zu. They are free; --unlisted zero makes them 0",
                   unlisted, table->num_rows);
    return true;
}

bool read_through_cubes(cube_reader *read, struct design *design, struct text *text,
                        const struct read_options *options, struct error *err)
{
    struct cubes cubes = {0};
    design->has_table =
        read(&cubes, text, options, err) && to_table(&cubes, &design->table, text, options, err);
    if (design->has_table)
        design->table.ports.names = g_steal_pointer(&cubes.ports.names);
    cubes_free(&cubes);
    return design->has_table;
}
