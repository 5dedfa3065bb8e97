#include "io/frame_comparison.h"

#include "io/circuits/property_values.h"

static void append_port(GString *text, const struct ports *names, uint32_t first, uint32_t number)
{
    const char *name = names ? ports_name(names, first + number) : NULL;
    if (name)
        g_string_append(text, name);
    else
        g_string_append_printf(text, "#%u", number);
}

static void append_terminal(GString *text, const struct frame *frame, const struct ports *names,
                            struct terminal terminal)
{
    if (terminal.output != NO_PORT)
        append_port(g_string_append(text, " from "), names, frame->ports.num_inputs,
                    terminal.output);
    if (terminal.input == NO_PORT)
        return;
    append_port(g_string_append(text, " to "), names, 0, terminal.input);
    const char initial = frame_initial(frame, terminal.input);
    if (initial == '0' || initial == '1')
        g_string_append_printf(text, " initially %c", initial);
}

static char *describe_pin(const struct frame *frame, const struct frame_cell *cell, uint32_t place,
                          const struct ports *names)
{
    const struct frame_pin *pin = frame_pin_at(frame, cell, place);
    GString *text = g_string_new(pin->name);
    if (!*pin->name)
        g_string_append_printf(text, "pin %u", place);
    for (uint32_t bit = 0; bit < pin->width; bit++)
        append_terminal(text, frame, names, *frame_terminal_at(frame, pin, bit));
    return g_string_free(text, FALSE);
}

static char *describe_parameter(const struct frame *frame, const struct property *property)
{
    g_autofree char *value = property_in_blif(frame, property);
    return g_strdup_printf("%s = %s", property->name, value ? value : property->value);
}

static int in_alphabet(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The same words for the same cell, in whatever order a file lists its pins. */
static char *describe_cell(const struct frame *frame, uint32_t number, const struct ports *names)
{
    const struct frame_cell *cell = frame_cell_at(frame, number);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t pin = 0; pin < cell->num_pins; pin++)
        g_ptr_array_add(parts, describe_pin(frame, cell, pin, names));
    for (uint32_t k = 0; k < cell->num_properties; k++)
        if (frame_property_at(frame, cell, k)->is_parameter)
            g_ptr_array_add(parts, describe_parameter(frame, frame_property_at(frame, cell, k)));
    g_ptr_array_sort(parts, in_alphabet);
    g_ptr_array_add(parts, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)parts->pdata);
    return g_strdup_printf("%s (%s)", cell->type, list);
}

static bool has_cells_of(struct named_frame design, struct named_frame other, struct error *err)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t cell = 0; cell < frame_cells(design.frame); cell++) {
        char *key = describe_cell(design.frame, cell, design.pairing);
        const unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
        g_hash_table_insert(counts, key, GUINT_TO_POINTER(count + 1));
    }
    for (uint32_t cell = 0; cell < frame_cells(other.frame); cell++) {
        char *key = describe_cell(other.frame, cell, other.pairing);
        const unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
        g_hash_table_insert(counts, key, GUINT_TO_POINTER(count - 1));
        if (count)
            continue;
        g_autofree char *shown = describe_cell(other.frame, cell, &other.frame->ports);
        return fail(err, "the cells differ: '%s' has nothing like %s in '%s'", design.file, shown,
                    other.file);
    }
    return true;
}

bool frames_have_same_cells(struct named_frame first, struct named_frame second, struct error *err)
{
    return has_cells_of(first, second, err) && has_cells_of(second, first, err);
}
