#include "io/library/contents.h"

#include <glib.h>

const struct cell_type *library_type(const struct technology *library, const char *name)
{
    for (unsigned k = 0; library && library->is_library && k < library->num_types; k++)
        if (g_str_equal(library->types[k].name, name))
            return &library->types[k];
    return NULL;
}

const struct spare_cell *library_spare(const struct technology *library, const char *name)
{
    for (unsigned k = 0; library && k < library->num_spares; k++)
        if (g_str_equal(library->spares[k].name, name))
            return &library->spares[k];
    return NULL;
}

const struct spare_cell *library_constant(const struct technology *library, bool value)
{
    for (unsigned k = 0; library && k < library->num_spares; k++)
        if (library->spares[k].kind == (value ? SPARE_ONE : SPARE_ZERO))
            return &library->spares[k];
    return NULL;
}

void cell_type_clear(struct cell_type *type)
{
    g_free(type->name);
    g_free(type->output_pin);
    for (unsigned k = 0; k < MAX_CELL_INPUTS; k++)
        g_free(type->input_pins[k]);
}

void spare_cell_clear(struct spare_cell *spare)
{
    g_free(spare->name);
    g_strfreev(spare->inputs);
    g_strfreev(spare->outputs);
}
