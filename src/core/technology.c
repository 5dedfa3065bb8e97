#include "core/technology.h"

#include <stdlib.h>
#include <string.h>

void technology_free(struct technology *technology)
{
    if (!technology)
        return;
    for (unsigned t = 0; t < technology->num_types; t++) {
        free(technology->types[t].name);
        free(technology->types[t].output_pin);
        for (unsigned k = 0; k < MAX_CELL_INPUTS; k++)
            free(technology->types[t].input_pins[k]);
    }
    free(technology->types);
    free(technology);
}

static bool same_name(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_type(const struct cell_type *a, const struct cell_type *b)
{
    bool same = a->num_inputs == b->num_inputs && a->function == b->function &&
                a->cost == b->cost && a->delay == b->delay && same_name(a->name, b->name) &&
                same_name(a->output_pin, b->output_pin);
    for (unsigned k = 0; same && k < a->num_inputs; k++)
        same = same_name(a->input_pins[k], b->input_pins[k]);
    return same;
}

bool technology_equal(const struct technology *a, const struct technology *b)
{
    if (!a || !b)
        return a == b;
    bool same = a->lut_inputs == b->lut_inputs && a->num_types == b->num_types &&
                a->is_library == b->is_library;
    for (unsigned t = 0; same && t < a->num_types; t++)
        same = same_type(&a->types[t], &b->types[t]);
    return same;
}

const char *technology_noun(const struct technology *technology)
{
    if (technology_is_library(technology))
        return "cell";
    return technology && technology->lut_inputs ? "LUT" : "gate";
}
