#include "io/frame.h"

#include "io/port_names.h"

struct frame *frame_new(void)
{
    struct frame *frame = g_new(struct frame, 1);
    *frame = (struct frame){.model = "",
                            .definitions = "",
                            .header = g_array_new(FALSE, TRUE, sizeof(struct frame_signal)),
                            .vectors = g_array_new(FALSE, TRUE, sizeof(struct frame_signal)),
                            .cells = g_array_new(FALSE, TRUE, sizeof(struct frame_cell)),
                            .pins = g_array_new(FALSE, TRUE, sizeof(struct frame_pin)),
                            .terminals = g_array_new(FALSE, TRUE, sizeof(struct terminal)),
                            .properties = g_array_new(FALSE, TRUE, sizeof(struct property)),
                            .initial = g_array_new(FALSE, TRUE, sizeof(char)),
                            .texts = g_string_chunk_new(1024)};
    return frame;
}

void frame_free(struct frame *frame)
{
    if (!frame)
        return;
    ports_free(&frame->ports);
    g_array_unref(frame->header);
    g_array_unref(frame->vectors);
    g_array_unref(frame->cells);
    g_array_unref(frame->pins);
    g_array_unref(frame->terminals);
    g_array_unref(frame->properties);
    g_array_unref(frame->initial);
    g_string_chunk_free(frame->texts);
    g_free(frame);
}

size_t frame_cells(const struct frame *frame)
{
    return frame ? frame->cells->len : 0;
}

const char *frame_keep(struct frame *frame, const char *text)
{
    return text ? g_string_chunk_insert(frame->texts, text) : "";
}

static struct frame_cell *latest_cell(const struct frame *frame)
{
    return frame_cell_at(frame, frame->cells->len - 1);
}

void frame_add_cell(struct frame *frame, const char *type, const char *name, enum cell_form form,
                    enum cell_origin origin)
{
    const struct frame_cell cell = {.type = frame_keep(frame, type),
                                    .name = frame_keep(frame, name),
                                    .form = form,
                                    .origin = origin,
                                    .first_pin = frame->pins->len,
                                    .first_property = frame->properties->len};
    g_array_append_val(frame->cells, cell);
}

void frame_add_pin(struct frame *frame, const char *name)
{
    const struct frame_pin pin = {frame_keep(frame, name), frame->terminals->len, 0};
    g_array_append_val(frame->pins, pin);
    latest_cell(frame)->num_pins++;
}

void frame_add_terminal(struct frame *frame, struct terminal terminal)
{
    g_array_append_val(frame->terminals, terminal);
    g_array_index(frame->pins, struct frame_pin, frame->pins->len - 1).width++;
}

void frame_add_property(struct frame *frame, struct property property)
{
    property.name = frame_keep(frame, property.name);
    property.value = frame_keep(frame, property.value);
    g_array_append_val(frame->properties, property);
    latest_cell(frame)->num_properties++;
}

char *frame_cell_name(const struct frame *frame, uint32_t cell)
{
    const struct frame_cell *named = frame_cell_at(frame, cell);
    if (*named->name)
        return g_strdup(named->name);
    g_autofree char *type =
        g_strcanon(g_strdup(named->type), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return g_strdup_printf("cell%u_%s", cell, type + strspn(type, "_"));
}

/* Nets keep their names in every format and instances do not, so a net names its cell if it can.
 * NULL if that net has no name. */
static char *cell_key(const struct frame *frame, uint32_t number, const struct ports *ports)
{
    const struct frame_cell *cell = frame_cell_at(frame, number);
    for (uint32_t p = 0; p < cell->num_pins; p++) {
        const struct frame_pin *pin = frame_pin_at(frame, cell, p);
        for (uint32_t bit = 0; bit < pin->width; bit++)
            if (frame_terminal_at(frame, pin, bit)->output == NO_PORT)
                return g_strdup(ports_name(ports, frame_terminal_at(frame, pin, bit)->input));
    }
    return frame_cell_name(frame, number);
}

static void name_pin(const struct frame *frame, const struct frame_pin *pin, const char *stem,
                     struct ports *ports, struct name_set *taken)
{
    for (uint32_t bit = 0; bit < pin->width; bit++) {
        const uint32_t output = frame_terminal_at(frame, pin, bit)->output;
        if (output == NO_PORT)
            continue;
        g_autofree char *wanted =
            pin->width > 1 ? g_strdup_printf("%s[%u]", stem, bit) : g_strdup(stem);
        ports_set_name(ports, ports->num_inputs + output, name_set_claim(taken, wanted));
    }
}

static void name_cell_inputs(const struct frame *frame, struct ports *ports)
{
    struct name_set taken = name_set_new();
    for (uint32_t output = 0; output < frame->real_outputs; output++)
        if (ports_name(ports, ports->num_inputs + output))
            name_set_add(&taken, ports_name(ports, ports->num_inputs + output));
    for (uint32_t c = 0; c < frame->cells->len; c++) {
        const struct frame_cell *cell = frame_cell_at(frame, c);
        g_autofree char *key = cell_key(frame, c, ports);
        for (uint32_t p = 0; key && p < cell->num_pins; p++) {
            const struct frame_pin *pin = frame_pin_at(frame, cell, p);
            g_autofree char *stem = *pin->name ? g_strdup_printf("%s.%s", key, pin->name)
                                               : g_strdup_printf("%s.%u", key, p);
            name_pin(frame, pin, stem, ports, &taken);
        }
    }
    name_set_free(&taken);
}

void frame_close(struct frame *frame, struct ports *ports)
{
    if (frame->cells->len > 0)
        name_cell_inputs(frame, ports);
    frame->ports = ports_copy(ports);
}

struct frame *frame_of_ports(const struct ports *ports)
{
    struct frame *frame = frame_new();
    frame->real_inputs = ports->num_inputs;
    frame->real_outputs = ports->num_outputs;
    frame->ports = ports_copy(ports);
    return frame;
}
