#include "io/circuits/verilog_cells.h"

#include "core/memory.h"
#include "io/circuits/latches.h"
#include "io/circuits/property_values.h"
#include "io/circuits/verilog_words.h"

#include <string.h>

/* A wire of the frame, with the bits of it that cells drive. */
struct vector {
    const struct frame_signal *signal;
    char *initial; /* NULL while no bit is used */
};

/* Of "stem[index]"; NULL for any other name. g_free it. */
static char *stem_of(const char *name, int64_t *index)
{
    const char *bracket = strrchr(name, '[');
    if (!bracket || bracket == name)
        return NULL;
    *index = g_ascii_strtoll(bracket + 1, NULL, 10);
    g_autofree char *expected = g_strdup_printf("[%" G_GINT64_FORMAT "]", *index);
    return g_str_equal(bracket, expected) ? g_strndup(name, (size_t)(bracket - name)) : NULL;
}

/* BLIF has a pin for each bit, as A[0], A[1]. How many pins from `first` on are one port, whose
 * name `port` gets; 0 if they do not start at bit 0. */
static uint32_t pins_of_port(const struct frame *frame, const struct frame_cell *cell,
                             uint32_t first, char **port)
{
    const char *name = frame_pin_at(frame, cell, first)->name;
    int64_t index = 0;
    *port = frame->is_verilog ? NULL : stem_of(name, &index);
    if (!*port) {
        *port = g_strdup(name);
        return 1;
    }
    uint32_t count = 0;
    for (; first + count < cell->num_pins; count++) {
        g_autofree char *stem = stem_of(frame_pin_at(frame, cell, first + count)->name, &index);
        if (g_strcmp0(stem, *port) != 0 || index != count)
            break;
    }
    return count;
}

static bool check_pins(const struct frame *frame, const struct frame_cell *cell,
                       const struct name_rules *rules, struct error *err)
{
    for (uint32_t p = 0, count; p < cell->num_pins; p += count) {
        g_autofree char *port = NULL;
        count = pins_of_port(frame, cell, p, &port);
        if (count == 0 || (*port && !name_is_legal(port, rules)))
            return refuse(err,
                          "Verilog cannot have the pin '%s' of cell '%s'; the bits of a port must "
                          "all be listed, from bit 0 up",
                          frame_pin_at(frame, cell, p)->name, cell->type);
    }
    return true;
}

static bool check_cell(const struct frame *frame, const struct frame_cell *cell,
                       const struct name_rules *rules, struct error *err)
{
    const struct latch latch = latch_of_cell(frame, cell);
    if (cell->form == FORM_LATCH && latch.kind &&
        (!latch.kind->in_yosys || (latch.kind->clock && latch.clock == NO_PORT)))
        return refuse(err, "Verilog has no cell for a .latch of type '%s'%s; write BLIF",
                      latch.kind->word, latch.clock == NO_PORT ? " with no clock" : "");
    if (!name_is_legal(cell->type, rules))
        return refuse(err, "Verilog cannot have a cell named '%s'", cell->type);
    for (uint32_t k = 0; k < cell->num_properties; k++) {
        const struct property *property = frame_property_at(frame, cell, k);
        g_autofree char *value = property_in_verilog(frame, property);
        if (!value || (*property->name && !name_is_legal(property->name, rules)))
            return refuse(err, "Verilog cannot have '%s' = %.60s, of cell '%s'; write BLIF",
                          property->name, property->value, cell->type);
    }
    return check_pins(frame, cell, rules, err);
}

bool verilog_check_cells(const struct frame *frame, const struct name_rules *rules,
                         struct error *err)
{
    for (uint32_t c = 0; c < frame->cells->len; c++)
        if (!check_cell(frame, frame_cell_at(frame, c), rules, err))
            return false;
    return true;
}

void verilog_write_initial(FILE *stream, const char *initial, size_t width)
{
    size_t known = 0;
    for (size_t bit = 0; bit < width; bit++)
        known += initial_is_known(initial[bit]);
    if (known == 0)
        return;
    fprintf(stream, "  (* init = %zu'b", width);
    for (size_t bit = width; bit-- > 0;)
        fputc(initial_is_known(initial[bit]) ? initial[bit] : 'x', stream);
    fputs(" *)\n", stream);
}

/* The net as a bit of its vector, or NULL if it has none. g_free it. */
static char *bit_of_vector(GHashTable *vectors, const char *name, char initial)
{
    int64_t index = 0;
    g_autofree char *stem = stem_of(name, &index);
    struct vector *vector = stem ? g_hash_table_lookup(vectors, stem) : NULL;
    const struct frame_signal *signal = vector ? vector->signal : NULL;
    if (!signal || index < MIN(signal->left, signal->right) ||
        index > MAX(signal->left, signal->right))
        return NULL;
    if (!vector->initial)
        vector->initial = allocate(signal_width(signal), 1);
    vector->initial[ABS(index - signal->right)] = initial;
    g_autofree char *escaped = verilog_escaped(stem);
    return g_strdup_printf("%s[%d]", escaped, (int)index);
}

static void declare_net(struct listing *listing, uint32_t input, GHashTable *vectors,
                        struct name_set *taken)
{
    const char initial = frame_initial(listing->frame, input);
    g_autofree char *net = bit_of_vector(vectors, listing->ports[input], initial);
    if (!net) {
        net = verilog_escaped(name_set_claim(taken, listing->ports[input]));
        verilog_write_initial(listing->stream, &initial, 1);
        fprintf(listing->stream, "  wire %s;\n", net);
    }
    listing_rename_port(listing, input, net);
}

static void declare_vector(FILE *stream, const struct vector *vector)
{
    g_autofree char *name = verilog_escaped(vector->signal->name);
    verilog_write_initial(stream, vector->initial, signal_width(vector->signal));
    fprintf(stream, "  wire [%d:%d] %s;\n", vector->signal->left, vector->signal->right, name);
}

void verilog_declare_cell_nets(struct listing *listing, struct name_set *taken)
{
    const struct frame *frame = listing->frame;
    g_autofree struct vector *vectors = allocate(frame->vectors->len, sizeof *vectors);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t v = 0; v < frame->vectors->len; v++) {
        vectors[v].signal = &g_array_index(frame->vectors, struct frame_signal, v);
        if (name_set_add(taken, vectors[v].signal->name))
            g_hash_table_insert(by_name, (char *)vectors[v].signal->name, &vectors[v]);
    }
    for (uint32_t input = frame->real_inputs; input < frame->ports.num_inputs; input++)
        if (!listing->is_real_output[input])
            declare_net(listing, input, by_name, taken);
    for (uint32_t v = 0; v < frame->vectors->len; v++) {
        if (vectors[v].initial)
            declare_vector(listing->stream, &vectors[v]);
        free(vectors[v].initial);
    }
}

static void write_attributes(FILE *stream, const struct frame *frame, const struct frame_cell *cell)
{
    for (uint32_t k = 0; k < cell->num_properties; k++) {
        const struct property *property = frame_property_at(frame, cell, k);
        if (property->is_parameter)
            continue;
        g_autofree char *name = verilog_escaped(property->name);
        g_autofree char *value = property_in_verilog(frame, property);
        fprintf(stream, "  (* %s%s%s *)\n", name, *value ? " = " : "", value);
    }
}

static void write_parameters(FILE *stream, const struct frame *frame, const struct frame_cell *cell)
{
    unsigned count = 0;
    for (uint32_t k = 0; k < cell->num_properties; k++) {
        const struct property *property = frame_property_at(frame, cell, k);
        if (!property->is_parameter)
            continue;
        g_autofree char *name = verilog_escaped(property->name);
        g_autofree char *value = property_in_verilog(frame, property);
        fputs(count++ ? ", " : " #(", stream);
        if (*name)
            fprintf(stream, ".%s(%s)", name, value);
        else
            fputs(value, stream);
    }
    fputs(count ? ")" : "", stream);
}

/* The terminals of neighbouring pins are in a row too. */
static void write_nets(const struct listing *listing, const struct frame_pin *first,
                       const struct frame_pin *last)
{
    const uint32_t width = last->first_terminal + last->width - first->first_terminal;
    fputs(width > 1 ? "{" : "", listing->stream);
    for (uint32_t bit = width; bit-- > 0;)
        fprintf(listing->stream, "%s%s",
                listing_terminal(listing, *frame_terminal_at(listing->frame, first, bit)),
                bit > 0 ? ", " : "");
    fputs(width > 1 ? "}" : "", listing->stream);
}

static void write_connections(const struct listing *listing, const struct frame_cell *cell)
{
    const struct frame *frame = listing->frame;
    for (uint32_t p = 0, count; p < cell->num_pins; p += count) {
        g_autofree char *port = NULL;
        count = pins_of_port(frame, cell, p, &port);
        g_autofree char *name = verilog_escaped(port);
        fputs(p > 0 ? ", " : "", listing->stream);
        if (*name)
            fprintf(listing->stream, ".%s(", name);
        write_nets(listing, frame_pin_at(frame, cell, p), frame_pin_at(frame, cell, p + count - 1));
        fputs(*name ? ")" : "", listing->stream);
    }
}

void verilog_write_instances(const struct listing *listing, struct name_set *taken,
                             const struct name_rules *rules)
{
    const struct frame *frame = listing->frame;
    for (uint32_t c = 0; c < frame->cells->len; c++) {
        const struct frame_cell *cell = frame_cell_at(frame, c);
        g_autofree char *type = verilog_escaped(cell->type);
        g_autofree char *wanted = frame_cell_name(frame, c);
        g_autofree char *legal = name_made_legal(wanted, rules);
        g_autofree char *name = verilog_escaped(name_set_claim(taken, legal));
        write_attributes(listing->stream, frame, cell);
        fprintf(listing->stream, "  %s", type);
        write_parameters(listing->stream, frame, cell);
        fprintf(listing->stream, " %s (", name);
        write_connections(listing, cell);
        fputs(");\n", listing->stream);
    }
}

static void write_pin(FILE *stream, const char *pin, const char *net, const char *after)
{
    g_autofree char *name = verilog_escaped(pin);
    fprintf(stream, ".%s(%s)%s", name, net, after);
}

void verilog_write_library_cells(const struct listing *listing, struct name_set *taken)
{
    const struct cells *cells = &listing->cells;
    for (uint32_t wire = cells->first_cell; wire < cells->num_wires; wire++) {
        const struct cell_type *type = type_of_wire(cells, wire);
        const struct operand *operands = cell_operands(cells, cell_of_wire(cells, wire));
        g_autofree char *module = verilog_escaped(type->name);
        g_autofree char *wanted = g_strdup_printf("g%u", wire);
        fprintf(listing->stream, "  %s %s (", module, name_set_claim(taken, wanted));
        for (unsigned k = 0; k < type->num_inputs; k++)
            write_pin(listing->stream, type->input_pins[k], listing->wires[operands[k].wire], ", ");
        write_pin(listing->stream, type->output_pin, listing->wires[wire], ");\n");
    }
}
