/* A frame as a GVariant, with an array for each field, which keeps a million cells fast. */
#include "core/memory.h"
#include "io/frame.h"
#include "io/packing.h"

#include <string.h>

enum { PACKED_VERSION = 1 };
/* No vector that the Verilog reader takes goes past these. */
enum { LARGEST_INDEX = INT32_MAX / 2, WIDEST_VECTOR = 1 << 24 };

/* The version, both flags, the model, the definitions, the real ports, the names and the fields. */
#define PACKED "(ubb^ay^ayuu@aay@aay)"
#define UNPACKED "(ubb^&ay^&ayuu@aay@aay)"
#define PACKED_TYPE "(ubbayayuuaayaay)"

enum field_kind { FIELD_TEXT, FIELD_NUMBER, FIELD_FLAG, FIELD_BYTE };

#define FIELD(array, type, member, kind)                                                           \
    {                                                                                              \
        offsetof(struct frame, array), offsetof(type, member), kind                                \
    }
#define SIGNAL_FIELDS(array)                                                                       \
    FIELD(array, struct frame_signal, name, FIELD_TEXT),                                           \
        FIELD(array, struct frame_signal, left, FIELD_NUMBER),                                     \
        FIELD(array, struct frame_signal, right, FIELD_NUMBER),                                    \
        FIELD(array, struct frame_signal, is_vector, FIELD_FLAG),                                  \
        FIELD(array, struct frame_signal, is_signed, FIELD_FLAG),                                  \
        FIELD(array, struct frame_signal, is_output, FIELD_FLAG)

/* Changing this list takes a new version. The first_* fields follow from the counts. */
static const struct field {
    size_t array, offset;
    enum field_kind kind;
} fields[] = {SIGNAL_FIELDS(header),
              SIGNAL_FIELDS(vectors),
              FIELD(cells, struct frame_cell, type, FIELD_TEXT),
              FIELD(cells, struct frame_cell, name, FIELD_TEXT),
              FIELD(cells, struct frame_cell, form, FIELD_NUMBER),
              FIELD(cells, struct frame_cell, origin, FIELD_NUMBER),
              FIELD(cells, struct frame_cell, num_pins, FIELD_NUMBER),
              FIELD(cells, struct frame_cell, num_properties, FIELD_NUMBER),
              FIELD(pins, struct frame_pin, name, FIELD_TEXT),
              FIELD(pins, struct frame_pin, width, FIELD_NUMBER),
              FIELD(terminals, struct terminal, input, FIELD_NUMBER),
              FIELD(terminals, struct terminal, output, FIELD_NUMBER),
              FIELD(properties, struct property, name, FIELD_TEXT),
              FIELD(properties, struct property, value, FIELD_TEXT),
              FIELD(properties, struct property, is_parameter, FIELD_FLAG),
              {offsetof(struct frame, initial), 0, FIELD_BYTE}};

static GArray *array_of(const struct frame *frame, const struct field *field)
{
    return G_STRUCT_MEMBER(GArray *, frame, field->array);
}

static void *field_at(GArray *array, const struct field *field, size_t k)
{
    return array->data + k * g_array_get_element_size(array) + field->offset;
}

/* Texts end in a NUL, and numbers have four bytes, the low one first. */
static GVariant *pack_field(const struct frame *frame, const struct field *field)
{
    GArray *array = array_of(frame, field);
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (size_t k = 0; k < array->len; k++) {
        const void *value = field_at(array, field, k);
        if (field->kind == FIELD_TEXT) {
            g_string_append_c(g_string_append(bytes, *(const char *const *)value), '\0');
        } else if (field->kind == FIELD_NUMBER) {
            const uint32_t number = GUINT32_TO_LE(*(const uint32_t *)value);
            g_string_append_len(bytes, (const char *)&number, sizeof number);
        } else {
            g_string_append_c(bytes, *(const char *)value);
        }
    }
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes->str, bytes->len, 1);
}

static GVariant *pack_names(const struct ports *ports)
{
    const unsigned count = ports->num_inputs + ports->num_outputs;
    g_autofree const char **names = allocate(count, sizeof *names);
    for (unsigned port = 0; port < count; port++)
        names[port] = ports_name(ports, port) ? ports_name(ports, port) : "";
    return g_variant_new_bytestring_array(names, count);
}

void *frame_pack(const struct frame *frame, size_t *size)
{
    GVariant *columns[COUNT_OF(fields)];
    for (size_t f = 0; f < COUNT_OF(fields); f++)
        columns[f] = pack_field(frame, &fields[f]);
    GVariant *packed = g_variant_new(
        PACKED, PACKED_VERSION, frame->is_verilog, frame->has_one_clock, frame->model,
        frame->definitions, frame->real_inputs, frame->real_outputs, pack_names(&frame->ports),
        g_variant_new_array(NULL, columns, COUNT_OF(fields)));
    return variant_to_bytes(packed, size);
}

/* How many bytes the value took; 0 if they are damaged. */
static size_t unpack_value(struct frame *frame, enum field_kind kind, void *value,
                           const char *bytes, size_t left)
{
    uint32_t number = 0;
    switch (kind) {
    case FIELD_TEXT:
        if (!memchr(bytes, '\0', left))
            return 0;
        *(const char **)value = frame_keep(frame, bytes);
        return strlen(bytes) + 1;
    case FIELD_NUMBER:
        if (left < sizeof number)
            return 0;
        memcpy(&number, bytes, sizeof number);
        *(uint32_t *)value = GUINT32_FROM_LE(number);
        return sizeof number;
    case FIELD_FLAG:
        *(bool *)value = *bytes != 0;
        return 1;
    default:
        *(char *)value = *bytes;
        return *bytes == 0 || (*bytes >= '0' && *bytes <= '3');
    }
}

/* The first field of an array gives it its length. */
static bool unpack_field(struct frame *frame, const struct field *field, GVariant *column)
{
    GArray *array = array_of(frame, field);
    gsize size = 0;
    const char *bytes = g_variant_get_fixed_array(column, &size, 1);
    guint count = 0;
    for (size_t at = 0; at < size; count++) {
        if (field->offset == 0)
            g_array_set_size(array, count + 1);
        const size_t taken = count < array->len
                                 ? unpack_value(frame, field->kind, field_at(array, field, count),
                                                bytes + at, size - at)
                                 : 0;
        if (taken == 0)
            return false;
        at += taken;
    }
    return count == array->len;
}

static bool unpack_fields(struct frame *frame, GVariant *columns)
{
    bool ok = g_variant_n_children(columns) == COUNT_OF(fields);
    for (size_t f = 0; ok && f < COUNT_OF(fields); f++) {
        g_autoptr(GVariant) column = g_variant_get_child_value(columns, f);
        ok = unpack_field(frame, &fields[f], column);
    }
    return ok;
}

static bool unpack_names(struct ports *ports, GVariant *packed)
{
    gsize count = 0;
    g_autofree const char **names = g_variant_get_bytestring_array(packed, &count);
    if (count != ports->num_inputs + ports->num_outputs)
        return false;
    for (unsigned port = 0; port < count; port++)
        if (*names[port])
            ports_set_name(ports, port, names[port]);
    return true;
}

static bool link_cells(struct frame *frame)
{
    uint64_t pins = 0, properties = 0;
    for (uint32_t c = 0; c < frame->cells->len; c++) {
        struct frame_cell *cell = frame_cell_at(frame, c);
        if ((unsigned)cell->form >= NUM_CELL_FORMS || (unsigned)cell->origin >= NUM_CELL_ORIGINS)
            return false;
        cell->first_pin = (uint32_t)pins;
        cell->first_property = (uint32_t)properties;
        pins += cell->num_pins;
        properties += cell->num_properties;
    }
    return pins == frame->pins->len && properties == frame->properties->len;
}

static bool link_pins(struct frame *frame)
{
    uint64_t terminals = 0;
    for (uint32_t p = 0; p < frame->pins->len; p++) {
        struct frame_pin *pin = &g_array_index(frame->pins, struct frame_pin, p);
        pin->first_terminal = (uint32_t)terminals;
        terminals += pin->width;
    }
    return terminals == frame->terminals->len;
}

static bool is_cell_port(uint32_t port, uint32_t real, uint32_t all)
{
    return port == NO_PORT || (port >= real && port < all);
}

static bool check_terminals(const struct frame *frame)
{
    const struct ports *ports = &frame->ports;
    for (uint32_t t = 0; t < frame->terminals->len; t++) {
        const struct terminal terminal = g_array_index(frame->terminals, struct terminal, t);
        if ((terminal.input == NO_PORT && terminal.output == NO_PORT) ||
            !is_cell_port(terminal.input, frame->real_inputs, ports->num_inputs) ||
            !is_cell_port(terminal.output, frame->real_outputs, ports->num_outputs))
            return false;
    }
    return (uint64_t)frame->real_inputs + frame->initial->len == ports->num_inputs &&
           frame->real_outputs <= ports->num_outputs &&
           (frame->cells->len > 0 ||
            (frame->initial->len == 0 && frame->real_outputs == ports->num_outputs));
}

/* Also adds up the bits of the inputs and of the outputs. */
static bool check_signals(const GArray *signals, uint64_t bits[2])
{
    for (uint32_t k = 0; k < signals->len; k++) {
        const struct frame_signal *signal = &g_array_index(signals, struct frame_signal, k);
        if (ABS((int64_t)signal->left) > LARGEST_INDEX ||
            ABS((int64_t)signal->right) > LARGEST_INDEX ||
            signal_width(signal) > (signal->is_vector ? WIDEST_VECTOR : 1))
            return false;
        bits[signal->is_output] += signal_width(signal);
    }
    return true;
}

static bool check_frame(struct frame *frame)
{
    uint64_t ports[2] = {0}, wires[2] = {0};
    return link_cells(frame) && link_pins(frame) && check_terminals(frame) &&
           check_signals(frame->header, ports) && check_signals(frame->vectors, wires) &&
           (frame->header->len == 0 ||
            (ports[0] == frame->real_inputs && ports[1] == frame->real_outputs));
}

static bool unpack_frame(struct frame *frame, GVariant *packed, struct error *err)
{
    guint32 version = 0;
    gboolean is_verilog = FALSE, has_one_clock = FALSE;
    const char *model = NULL, *definitions = NULL;
    g_autoptr(GVariant) names = NULL;
    g_autoptr(GVariant) columns = NULL;
    g_variant_get(packed, UNPACKED, &version, &is_verilog, &has_one_clock, &model, &definitions,
                  &frame->real_inputs, &frame->real_outputs, &names, &columns);
    if (version > PACKED_VERSION)
        return refuse(err, "the netlist's frame has version %u; this evogate reads up to %d",
                      version, PACKED_VERSION);
    frame->is_verilog = is_verilog;
    frame->has_one_clock = has_one_clock;
    frame->model = frame_keep(frame, model);
    frame->definitions = frame_keep(frame, definitions);
    return (version > 0 && g_variant_is_normal_form(packed) && unpack_names(&frame->ports, names) &&
            unpack_fields(frame, columns) && check_frame(frame)) ||
           refuse(err, "the netlist's frame is damaged, or is not for %u inputs and %u outputs",
                  frame->ports.num_inputs, frame->ports.num_outputs);
}

bool frame_unpack(struct frame **frame, const void *bytes, size_t size, const struct ports *ports,
                  struct error *err)
{
    g_autoptr(GVariant) packed = variant_from_bytes(PACKED_TYPE, bytes, size);
    *frame = frame_new();
    (*frame)->ports = (struct ports){ports->num_inputs, ports->num_outputs, NULL};
    if (unpack_frame(*frame, packed, err))
        return true;
    g_clear_pointer(frame, frame_free);
    return false;
}
