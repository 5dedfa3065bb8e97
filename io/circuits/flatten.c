#include "io/circuits/flatten.h"

#include "core/memory.h"
#include "io/circuits/logic.h"
#include "io/circuits/order.h"
#include "io/text.h"

struct flattening flattening_new(void)
{
    return (struct flattening){g_array_new(FALSE, FALSE, sizeof(struct placement)),
                               g_array_new(FALSE, FALSE, sizeof(struct placement))};
}

void flattening_free(struct flattening *flattening)
{
    g_array_unref(flattening->placements);
    g_array_unref(flattening->kept);
}

static uint32_t used_module(const void *modules, uint32_t number, uint32_t k)
{
    const struct module *module = ((const GPtrArray *)modules)->pdata[number];
    return k < module->instances->len ? instance_at(module, k)->module->number : NO_NODE;
}

/* Instances can multiply a small file's size exponentially, so count before expanding. */
static bool check_flat_size(const struct hierarchy *hierarchy, const struct module *top,
                            struct error *err)
{
    const struct graph graph = {hierarchy->modules->len, hierarchy->modules, used_module};
    g_autofree uint32_t *order = allocate(graph.num_nodes, sizeof *order);
    g_autofree uint64_t *sizes = allocate(graph.num_nodes, sizeof *sizes);
    uint32_t length = 0;
    if (!order_children_first(&graph, order, &length)) {
        const struct module *module = hierarchy->modules->pdata[order[0]];
        return refuse_at(err, module->line, "'%s' holds an instance of itself", module->name);
    }
    for (uint32_t m = 0; m < length; m++) {
        const struct module *module = hierarchy->modules->pdata[order[m]];
        uint64_t size =
            (uint64_t)module->netlist.nets->len + module->connections->len + module->literals->len;
        for (uint32_t k = 0; k < module->instances->len && size < MAX_NETS; k++) {
            const struct instance *instance = instance_at(module, k);
            size += instance->copies * sizes[instance->module->number];
        }
        sizes[module->number] = MIN(size, MAX_NETS);
    }
    return sizes[top->number] < MAX_NETS ||
           refuse_at(err, top->line, "'%s' is too large when flattened; the limit is %d gates",
                     top->name, MAX_CIRCUIT_GATES);
}

static void place(struct netlist *flat, struct placement *placement)
{
    const struct module *module = placement->module;
    placement->offset = flat->nets->len;
    for (uint32_t node = 0; node < module->netlist.nets->len; node++) {
        struct net net = *netlist_net(&module->netlist, 2 * node);
        net.driver.a = placed_literal(placement, net.driver.a);
        net.driver.b = placed_literal(placement, net.driver.b);
        if (net.kind == NET_INPUT)
            net.kind = NET_UNDRIVEN;
        g_array_append_val(flat->nets, net);
    }
}

const struct pin *instance_find_pin(const struct instance *instance, const char *name,
                                    uint32_t position, struct error *err)
{
    const struct module *module = instance->module;
    if (!name && module->is_from_library) {
        refuse_at(err, instance->line,
                  "connect the pins of '%s' by name, as a library gives them no order",
                  module->name);
        return NULL;
    }
    if (!name && position < module->netlist.pins->len)
        return &g_array_index(module->netlist.pins, struct pin, position);
    const struct pin *pin = name ? g_hash_table_lookup(module->pins_by_name, name) : NULL;
    if (!name)
        refuse_at(err, instance->line, "too many connections for '%s'", module->name);
    else if (!pin)
        refuse_at(err, instance->line, "'%s' has no port '%s'", module->name, name);
    return pin;
}

static bool bind_pin(struct netlist *flat, const struct placement *parent,
                     const struct placement *child, const struct pin *pin,
                     struct connection connection, struct error *err)
{
    if (connection.width == 0)
        return true;
    const uint32_t *outer =
        &g_array_index(parent->module->literals, uint32_t, connection.first_literal);
    uint32_t width = connection.width;
    while (width > pin->width && outer[width - 1] == 0) /* an unsized constant has 32 bits */
        width--;
    if (width != pin->width)
        return refuse_at(err, flat->line, "port '%s' of '%s' has width %u, its connection %u",
                         pin->name, child->module->name, pin->width, connection.width);
    for (uint32_t bit = 0; bit < width; bit++) {
        const uint32_t inside = placed_literal(child, 2 * (pin->first_net + bit));
        const uint32_t outside = placed_literal(parent, outer[bit]);
        if (!(pin->is_output ? logic_drive(flat, outside, inside, err)
                             : logic_drive(flat, inside, outside, err)))
            return false;
    }
    return true;
}

struct connection connection_share(struct connection whole, uint32_t pin_width, uint32_t copy,
                                   uint32_t copies)
{
    if (whole.width != (uint64_t)pin_width * copies)
        return whole;
    return (struct connection){whole.pin, whole.first_literal + copy * pin_width, pin_width};
}

static bool check_no_parameters(const struct module *holder, const struct instance *instance,
                                struct error *err)
{
    for (uint32_t k = 0; k < instance->num_properties; k++)
        if (instance->form == FORM_INSTANCE &&
            g_array_index(holder->properties, struct property, instance->first_property + k)
                .is_parameter)
            return refuse_at(err, instance->line, "'%s' has no parameters", instance->module_name);
    return true;
}

static bool expand(struct netlist *flat, const struct placement *parent, struct placement *child,
                   struct error *err)
{
    const struct instance *instance = child->instance;
    place(flat, child);
    flat->line = instance->line;
    for (uint32_t k = 0; k < instance->num_connections; k++) {
        const struct connection connection = connection_at(parent->module, instance, k);
        const struct pin *pin = instance_find_pin(instance, connection.pin, k, err);
        if (!pin ||
            !bind_pin(flat, parent, child, pin,
                      connection_share(connection, pin->width, child->copy, instance->copies), err))
            return false;
    }
    return check_no_parameters(parent->module, instance, err);
}

/* Adds the new placements that hold instances to `pending`. */
static bool expand_all(struct netlist *flat, struct flattening *flattening, uint32_t number,
                       GArray *pending, struct error *err)
{
    const struct placement parent = *placement_at(flattening, number);
    for (uint32_t k = 0; k < parent.module->instances->len; k++) {
        const struct instance *instance = instance_at(parent.module, k);
        for (uint32_t copy = 0; copy < instance->copies; copy++) {
            struct placement child = {instance->module, instance, .parent = number, .copy = copy};
            if (instance->module->kind >= MODULE_BLACKBOX) {
                g_array_append_val(flattening->kept, child);
            } else if (!expand(flat, &parent, &child, err)) {
                return false;
            } else if (instance->module->instances->len > 0) {
                g_array_append_val(pending, flattening->placements->len);
                g_array_append_val(flattening->placements, child);
            }
        }
    }
    return true;
}

bool hierarchy_flatten(const struct hierarchy *hierarchy, struct module *top,
                       struct flattening *flattening, struct error *err)
{
    const struct placement root = {.module = top, .path = ""};
    g_array_append_val(flattening->placements, root);
    g_autoptr(GArray) pending = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    g_array_set_size(pending, 1);
    bool ok = check_flat_size(hierarchy, top, err);
    while (ok && pending->len > 0) {
        const uint32_t number = g_array_index(pending, uint32_t, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        ok = expand_all(&top->netlist, flattening, number, pending, err);
    }
    return ok;
}
