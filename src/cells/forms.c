#include "cells/forms.h"

#include "cells/tables.h"
#include "core/memory.h"
#include "kernels/cell_visits.h"

#include <glib.h>

enum {
    MOST_TIED_PINS = 3,  /* of a cell that also serves with pins joined, or held at 0 */
    MOST_FREE_INPUTS = 4 /* of a form that may invert any of its inputs; others invert none */
};

static bool outdoes(const struct packed_cell *a, const struct packed_cell *b)
{
    return a->cost <= b->cost && cell_delay(a) <= cell_delay(b);
}

static void offer_wiring(GArray *wirings, struct form offered)
{
    for (guint i = wirings->len; i-- > 0;) {
        const struct form *known = &g_array_index(wirings, struct form, i);
        if (known->function != offered.function)
            continue;
        if (outdoes(&known->cell, &offered.cell))
            return;
        if (outdoes(&offered.cell, &known->cell))
            g_array_remove_index(wirings, i);
    }
    g_array_append_val(wirings, offered);
}

/* Tries each of the inputs on each pin from `pin` on. A library has no free constant. */
static void wire_pins(GArray *wirings, const struct technology *technology, struct cell cell,
                      uint32_t inputs, uint32_t pin, uint32_t used)
{
    if (pin == cell.num_operands) {
        const uint64_t function = function_of_wiring(&cell);
        if (count_support(function) == inputs && (inputs > 1 || function & 1))
            offer_wiring(wirings, (struct form){function, pack_cell(technology, &cell), 0, 0});
        return;
    }
    for (uint32_t input = technology->is_library; input <= inputs; input++) {
        cell.operands[pin] = input;
        if (inputs < cell.num_operands || (input && !(used >> input & 1)))
            wire_pins(wirings, technology, cell, inputs, pin + 1, used | 1U << input);
    }
}

static void add_inversions(GArray *forms, struct form form, uint32_t inputs)
{
    const uint64_t plain = form.function;
    const uint32_t masks = inputs > 1 && inputs <= MOST_FREE_INPUTS ? 1U << inputs : 1;
    for (form.inverted_inputs = 0; form.inverted_inputs < masks; form.inverted_inputs++)
        for (form.inverts_output = 0; form.inverts_output <= (inputs > 1); form.inverts_output++) {
            form.function = with_inverted_inputs(plain, form.inverted_inputs) ^
                            (0 - (uint64_t)form.inverts_output);
            g_array_append_val(forms, form);
        }
}

struct form *list_forms(const struct technology *technology, uint32_t *first)
{
    g_autoptr(GArray) forms = g_array_new(false, false, sizeof(struct form));
    for (uint32_t inputs = 1; inputs <= MAX_CELL_INPUTS; inputs++) {
        g_autoptr(GArray) wirings = g_array_new(false, false, sizeof(struct form));
        for (unsigned type = 0; type < technology->num_types; type++) {
            const struct cell_type *own = technology->types + type;
            const struct cell cell = {
                own->function, {0}, (uint16_t)own->num_inputs, (uint16_t)type};
            if (own->num_inputs == inputs ||
                (own->num_inputs > inputs && own->num_inputs <= MOST_TIED_PINS))
                wire_pins(wirings, technology, cell, inputs, 0, 0);
        }
        for (guint i = 0; i < wirings->len; i++)
            add_inversions(forms, g_array_index(wirings, struct form, i), inputs);
        first[inputs + 1] = forms->len;
    }
    first[0] = first[1] = 0;
    return duplicate(forms->data, forms->len, sizeof(struct form));
}
