/* A library as a GVariant. Unpacking passes each cell through a catalogue, as reading does. */
#include "io/library/catalogue.h"
#include "io/library/library.h"
#include "io/packing.h"

enum { PACKED_VERSION = 1 };

/* A cell is its name, inputs, outputs, function, cost, delay, and its spare_kind or USABLE. */
#define CELL "(^ay^aay^aaytuuu)"
#define CELLS_TYPE "a(ayaayaaytuuu)"
enum { USABLE = NUM_SPARE_KINDS };

void *library_pack(const struct technology *library, size_t *size)
{
    GVariantBuilder cells;
    g_variant_builder_init(&cells, G_VARIANT_TYPE(CELLS_TYPE));
    for (unsigned k = 0; k < library->num_types; k++) {
        const struct cell_type *type = &library->types[k];
        const char *inputs[MAX_CELL_INPUTS + 1] = {0}, *outputs[] = {type->output_pin, NULL};
        for (unsigned pin = 0; pin < type->num_inputs; pin++)
            inputs[pin] = type->input_pins[pin];
        g_variant_builder_add(&cells, CELL, type->name, inputs, outputs, type->function, type->cost,
                              type->delay, USABLE);
    }
    for (unsigned k = 0; k < library->num_spares; k++) {
        const struct spare_cell *spare = &library->spares[k];
        const guint64 function = spare->kind == SPARE_ONE ? UINT64_MAX : 0;
        g_variant_builder_add(&cells, CELL, spare->name, spare->inputs, spare->outputs, function, 0,
                              0, spare->kind);
    }
    return variant_to_bytes(g_variant_new("(u" CELLS_TYPE ")", PACKED_VERSION, &cells), size);
}

static void take_names(GPtrArray *pins, char **names)
{
    for (char **name = names; *name; name++)
        g_ptr_array_add(pins, *name);
    g_free(names);
}

static bool unpack_cell(struct catalogue *catalogue, GVariant *packed, struct error *err)
{
    g_autofree char *name = NULL;
    char **inputs = NULL, **outputs = NULL;
    guint64 function = 0;
    guint32 cost = 0, delay = 0, kind = 0;
    g_variant_get(packed, CELL, &name, &inputs, &outputs, &function, &cost, &delay, &kind);
    struct candidate cell = candidate_new(name, 0);
    take_names(cell.inputs, inputs);
    take_names(cell.outputs, outputs);
    cell.function = function;
    cell.area = cost / 1000.0;
    cell.delay = delay / (double)DELAY_SCALE;
    if (kind == SPARE_SEQUENTIAL || kind == SPARE_OTHER)
        cell.flaw = kind == SPARE_SEQUENTIAL ? FLAW_SEQUENTIAL : FLAW_DONT_USE;
    const bool ok = catalogue_add(catalogue, &cell, err);
    candidate_free(&cell);
    return ok;
}

static struct technology *unpack_cells(GVariant *cells, struct error *err)
{
    struct catalogue *catalogue = catalogue_new();
    bool ok = true;
    for (gsize k = 0; ok && k < g_variant_n_children(cells); k++) {
        g_autoptr(GVariant) cell = g_variant_get_child_value(cells, k);
        ok = unpack_cell(catalogue, cell, err);
    }
    struct technology *library = ok ? catalogue_take_library(catalogue) : NULL;
    catalogue_free(catalogue);
    return library;
}

/* A flawed or repeated cell would not come out as it went in. */
static bool is_intact(const struct technology *library, const void *bytes, size_t size)
{
    size_t own_size = 0;
    g_autofree void *own = library_pack(library, &own_size);
    return own_size == size && memcmp(own, bytes, size) == 0;
}

struct technology *library_unpack(const void *bytes, size_t size, struct error *err)
{
    g_autoptr(GVariant) packed = variant_from_bytes("(u" CELLS_TYPE ")", bytes, size);
    g_autoptr(GVariant) cells = NULL;
    guint32 version = 0;
    g_variant_get(packed, "(u@" CELLS_TYPE ")", &version, &cells);
    if (version > PACKED_VERSION) {
        refuse(err, "the stored library has version %u; this evogate reads up to %d", version,
               PACKED_VERSION);
        return NULL;
    }
    struct technology *library = g_variant_is_normal_form(packed) ? unpack_cells(cells, err) : NULL;
    if (library && is_intact(library, bytes, size))
        return library;
    library_free(library);
    refuse(err, "the stored library is damaged");
    return NULL;
}
