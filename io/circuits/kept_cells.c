#include "io/circuits/kept_cells.h"

#include "core/memory.h"
#include "io/circuits/cut.h"
#include "io/circuits/flatten.h"
#include "io/circuits/flip_flops.h"
#include "io/circuits/mapped.h"

struct keeping {
    struct flattening flattening;
    struct cut cut;
    GPtrArray *types; /* the first instance of each */
    bool *is_seen;    /* for each module */
};

/* "row[2]" for a copy in an array. NULL if the instance has no name. */
static char *copy_name(const struct instance *instance, uint32_t copy)
{
    if (!instance->name || instance->copies == 1)
        return g_strdup(instance->name);
    return g_strdup_printf("%s[%d]", instance->name,
                           instance->first_index + instance->index_step * (int32_t)copy);
}

/* The names of the instances down to a placement, each with a dot after it, as Yosys gives them. */
static const char *path_of(struct keeping *keeping, uint32_t number)
{
    struct placement *own = placement_at(&keeping->flattening, number);
    if (own->path)
        return own->path;
    g_autoptr(GString) path = g_string_new(NULL);
    const struct placement *at = own;
    for (; !at->path; at = placement_at(&keeping->flattening, at->parent)) {
        const struct module *holder = placement_at(&keeping->flattening, at->parent)->module;
        g_autofree char *name = copy_name(at->instance, at->copy);
        if (!name)
            name =
                g_strdup_printf("%s_%td", at->module->name, at->instance - instance_at(holder, 0));
        g_string_prepend(g_string_prepend_c(path, '.'), name);
    }
    own->path = netlist_keep(keeping->cut.netlist, g_string_prepend(path, at->path)->str);
    return own->path;
}

static enum cell_origin origin_of(const struct module *type)
{
    switch (type->kind) {
    case MODULE_FLIP_FLOP:
        return CELL_FLIP_FLOP;
    case MODULE_BLACKBOX:
        return CELL_BLACKBOX;
    case MODULE_BEHAVIOURAL:
        return CELL_BEHAVIOURAL;
    default:
        return CELL_UNDEFINED;
    }
}

static enum pin_direction direction_in_library(const struct spare_cell *spare, const char *pin)
{
    if (g_strv_contains((const char *const *)spare->outputs, pin))
        return PIN_OUTPUT;
    return g_strv_contains((const char *const *)spare->inputs, pin) ? PIN_INPUT : PIN_UNKNOWN;
}

static bool find_direction(const struct instance *instance, const char *pin,
                           enum pin_direction *direction, struct error *err)
{
    const struct module *type = instance->module;
    *direction = type->spare && pin ? direction_in_library(type->spare, pin) : PIN_UNKNOWN;
    if (type->kind == MODULE_FLIP_FLOP && !pin)
        return refuse_at(err, instance->line, "connect the pins of '%s' by name", type->name);
    if (type->kind == MODULE_FLIP_FLOP)
        *direction = g_str_equal(pin, "Q") ? PIN_OUTPUT : PIN_INPUT;
    if (type->netlist.pins->len == 0)
        return true;
    const struct pin *declared = instance_find_pin(instance, pin, 0, err);
    if (declared)
        *direction = declared->is_output ? PIN_OUTPUT : PIN_INPUT;
    return declared != NULL;
}

static bool keep_pin(struct keeping *keeping, const struct placement *kept,
                     struct connection connection, struct error *err)
{
    const struct instance *instance = kept->instance;
    enum pin_direction direction = PIN_UNKNOWN;
    if (connection.pin && connection.width == 0)
        return true;
    if (!find_direction(instance, connection.pin, &direction, err))
        return false;
    const char *path = path_of(keeping, kept->parent);
    const struct placement *parent = placement_at(&keeping->flattening, kept->parent);
    const uint32_t *literals = (const uint32_t *)parent->module->literals->data;
    if (is_yosys_gate(instance->module->name)) {
        connection = connection_share(connection, 1, kept->copy, instance->copies);
        while (connection.width > 1 && !literals[connection.first_literal + connection.width - 1])
            connection.width--; /* an unsized constant has 32 bits */
    }
    frame_add_pin(keeping->cut.frame, connection.pin);
    for (uint32_t bit = 0; bit < connection.width; bit++)
        cut_connect(&keeping->cut, placed_literal(parent, literals[connection.first_literal + bit]),
                    direction, path);
    return true;
}

static bool keep_cell(struct keeping *keeping, const struct placement *kept, struct error *err)
{
    const struct instance *instance = kept->instance;
    const struct module *holder = placement_at(&keeping->flattening, kept->parent)->module;
    if (instance->copies > 1 && !is_yosys_gate(instance->module->name))
        return refuse_at(err, instance->line,
                         "the widths of the ports of '%s' are unknown, so an array of it cannot be "
                         "divided; write each instance by itself",
                         instance->module->name);
    if (!keeping->is_seen[instance->module->number])
        g_ptr_array_add(keeping->types, (void *)instance);
    keeping->is_seen[instance->module->number] = true;
    g_autofree char *own = copy_name(instance, kept->copy);
    g_autofree char *name = own ? g_strconcat(path_of(keeping, kept->parent), own, NULL) : NULL;
    struct frame *frame = keeping->cut.frame;
    frame_add_cell(frame, instance->latch_type ? instance->latch_type : instance->module->name,
                   name, instance->form, origin_of(instance->module));
    for (uint32_t k = 0; k < instance->num_properties; k++)
        frame_add_property(frame, g_array_index(holder->properties, struct property,
                                                instance->first_property + k));
    keeping->cut.netlist->line = instance->line;
    for (uint32_t k = 0; k < instance->num_connections; k++)
        if (!keep_pin(keeping, kept, connection_at(holder, instance, k), err))
            return false;
    return true;
}

static void keep_definitions(const struct keeping *keeping)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned k = 0; k < keeping->types->len; k++) {
        const struct instance *instance = keeping->types->pdata[k];
        if (instance->module->definition)
            g_string_append_printf(text, "\n%s\n", instance->module->definition);
    }
    keeping->cut.frame->definitions = frame_keep(keeping->cut.frame, text->str);
}

static const char *way_to_define(const struct instance *instance)
{
    if (instance->module->name[0] == '$')
        return "run 'synth -flatten' in Yosys before writing the netlist";
    if (instance->form == FORM_GATE)
        return "give the library that has it with --library";
    return "append its definition, or flatten the design where it was made, or give the --library "
           "that has it";
}

/* A netlist of library gates would otherwise come back as it was, with no word of why. */
static void warn_of_undefined(const GPtrArray *types, const struct text *text,
                              const struct read_options *options)
{
    const struct instance *first = NULL;
    unsigned count = 0;
    for (unsigned k = 0; k < types->len; k++) {
        const struct instance *instance = types->pdata[k];
        if (instance->module->kind == MODULE_MISSING && !instance->module->spare &&
            !names_flip_flop(instance->module->name) && count++ == 0)
            first = instance;
    }
    if (!first)
        return;
    g_autofree char *others =
        count > 1 ? g_strdup_printf(" (nor are %u more)", count - 1) : g_strdup("");
    warn_about(text, options,
               "line %zu: cell '%s' is not defined in this file%s, so it passes through unchanged; "
               "to include its logic, %s",
               first->line, first->module->name, others, way_to_define(first));
}

static void warn_of_spares(const GPtrArray *types, const struct text *text,
                           const struct read_options *options)
{
    for (unsigned k = 0; k < types->len; k++) {
        const struct instance *instance = types->pdata[k];
        if (instance->module->spare && instance->module->spare->kind == SPARE_OTHER)
            warn_about(text, options,
                       "line %zu: the library's cell '%s' cannot be used, so it passes through "
                       "unchanged, and its area is not counted",
                       instance->line, instance->module->name);
    }
}

static void warn_of_behavioural(const GPtrArray *types, const struct text *text,
                                const struct read_options *options)
{
    for (unsigned k = 0; k < types->len; k++) {
        const struct module *type = ((const struct instance *)types->pdata[k])->module;
        if (type->kind == MODULE_BEHAVIOURAL && !names_flip_flop(type->name))
            warn_about(text, options,
                       "line %zu: module '%s' is behavioural, so it passes through unchanged; to "
                       "include its logic, run 'synth -flatten' in Yosys first",
                       type->line, type->name);
    }
}

static bool keep_cells(struct keeping *keeping, struct error *err)
{
    const GArray *kept = keeping->flattening.kept;
    for (unsigned k = 0; k < kept->len; k++)
        if (!keep_cell(keeping, &g_array_index(kept, struct placement, k), err))
            return false;
    keep_definitions(keeping);
    return true;
}

bool design_from_hierarchy(struct design *design, const struct hierarchy *hierarchy,
                           struct module *top, const struct text *text,
                           const struct read_options *options, struct error *err)
{
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    g_autofree bool *is_seen = allocate(hierarchy->modules->len, sizeof *is_seen);
    struct keeping keeping = {flattening_new(), cut_new(&top->netlist), types, is_seen};
    keeping.cut.frame->is_verilog = hierarchy->is_verilog;
    keeping.cut.frame->model = frame_keep(keeping.cut.frame, top->name);
    const bool ok = hierarchy_flatten(hierarchy, top, &keeping.flattening, err) &&
                    keep_cells(&keeping, err) && cut_finish(&keeping.cut, design, err);
    if (ok) {
        warn_of_undefined(types, text, options);
        warn_of_spares(types, text, options);
        warn_of_behavioural(types, text, options);
    }
    if (ok && options->technology)
        attach_network(&design->circuit, &top->netlist, options->technology);
    flattening_free(&keeping.flattening);
    cut_free(&keeping.cut);
    return ok;
}
