#include "io/tables/cubes_read.h"

#include "io/tables/cubes_circuit.h"
#include "io/tables/cubes_full.h"
#include "io/tables/cubes_listed.h"

#include <glib.h>

static bool to_table(struct cubes *cubes, struct table *table, const struct text *text,
                     const struct read_options *options, struct error *err)
{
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

static bool fits_table(const struct cubes *cubes)
{
    const struct ports *ports = &cubes->ports;
    if (ports->num_inputs > MAX_INPUTS || ports->num_outputs > MAX_OUTPUTS)
        return false;
    return ports->num_inputs <= MAX_FULL_INPUTS ||
           (cubes->unlisted == VALUE_FREE &&
            (cubes->rows == cubes->count || cubes->rows <= MAX_EXPANDED_ROWS));
}

static bool to_design(struct cubes *cubes, struct design *design, const struct text *text,
                      const struct read_options *options, struct error *err)
{
    if (options->unlisted_zero && cubes->unlisted == VALUE_FREE)
        cubes->unlisted = VALUE_0;
    design->has_circuit = cubes->may_be_circuit && !fits_table(cubes);
    design->has_table = !design->has_circuit;
    if (design->has_table ? !to_table(cubes, &design->table, text, options, err)
                          : !cubes_to_circuit(cubes, &design->circuit, err))
        return false;
    if (design->has_circuit && cubes_have_free_values(cubes))
        warn_about(text, options,
                   "too wide for a table, so it is read as a circuit, in which the free values are "
                   "fixed: each is %d unless a cube gives it the other value",
                   cubes->unlisted == VALUE_1);
    struct ports *ports = design->has_table ? &design->table.ports : &design->circuit.ports;
    ports->names = g_steal_pointer(&cubes->ports.names);
    return true;
}

bool read_through_cubes(cube_reader *read, struct design *design, struct text *text,
                        const struct read_options *options, struct error *err)
{
    struct cubes cubes = {0};
    const bool ok =
        read(&cubes, text, options, err) && to_design(&cubes, design, text, options, err);
    cubes_free(&cubes);
    return ok;
}
