#include "io/circuits/hierarchy.h"

#include "core/memory.h"
#include "io/circuits/logic.h"
#include "io/circuits/order.h"
#include "io/text.h"

struct instance {
    const char *module_name;
    const struct module *module;
    size_t line;
    uint32_t first_connection, num_connections;
};

struct connection {
    const char *pin;
    uint32_t first_literal, width;
};

/* A module whose nets have been copied into the flat netlist, from net `offset` on. */
struct placement {
    const struct module *module;
    uint32_t offset;
};

static void module_free(void *pointer)
{
    struct module *module = pointer;
    netlist_free(&module->netlist);
    g_array_unref(module->instances);
    g_array_unref(module->connections);
    g_array_unref(module->literals);
    g_hash_table_unref(module->pins_by_name);
    g_free(module);
}

struct hierarchy hierarchy_new(void)
{
    return (struct hierarchy){g_ptr_array_new_with_free_func(module_free),
                              g_hash_table_new(g_str_hash, g_str_equal)};
}

void hierarchy_free(struct hierarchy *hierarchy)
{
    g_hash_table_unref(hierarchy->modules_by_name);
    g_ptr_array_unref(hierarchy->modules);
}

struct module *hierarchy_add(struct hierarchy *hierarchy, const char *name, size_t line,
                             struct error *err)
{
    const struct module *earlier = g_hash_table_lookup(hierarchy->modules_by_name, name);
    if (earlier) {
        refuse_at(err, line, "'%s' is already defined on line %zu", name, earlier->line);
        return NULL;
    }
    struct module *module = g_new(struct module, 1);
    *module = (struct module){.line = line,
                              .number = hierarchy->modules->len,
                              .netlist = netlist_new(),
                              .instances = g_array_new(FALSE, FALSE, sizeof(struct instance)),
                              .connections = g_array_new(FALSE, FALSE, sizeof(struct connection)),
                              .literals = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                              .pins_by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    module->name = netlist_keep(&module->netlist, name);
    g_ptr_array_add(hierarchy->modules, module);
    g_hash_table_insert(hierarchy->modules_by_name, (char *)module->name, module);
    return module;
}

static struct instance *instance_at(const struct module *module, uint32_t k)
{
    return &g_array_index(module->instances, struct instance, k);
}

void module_add_instance(struct module *module, const char *of_module)
{
    const struct instance instance = {.module_name = netlist_keep(&module->netlist, of_module),
                                      .line = module->netlist.line,
                                      .first_connection = module->connections->len};
    g_array_append_val(module->instances, instance);
}

void module_connect(struct module *module, const char *pin, const uint32_t *literals,
                    uint32_t width)
{
    const struct connection connection = {pin ? netlist_keep(&module->netlist, pin) : NULL,
                                          module->literals->len, width};
    g_array_append_val(module->connections, connection);
    g_array_append_vals(module->literals, literals, width);
    instance_at(module, module->instances->len - 1)->num_connections++;
}

static bool link_module(struct hierarchy *hierarchy, struct module *module, struct error *err)
{
    for (unsigned p = 0; p < module->netlist.pins->len; p++) {
        struct pin *pin = &g_array_index(module->netlist.pins, struct pin, p);
        if (!g_hash_table_contains(module->pins_by_name, pin->name))
            g_hash_table_insert(module->pins_by_name, (char *)pin->name, pin);
    }
    for (uint32_t k = 0; k < module->instances->len; k++) {
        struct instance *instance = instance_at(module, k);
        struct module *used =
            g_hash_table_lookup(hierarchy->modules_by_name, instance->module_name);
        if (!used)
            return refuse_at(err, instance->line, "cell '%s' is not defined in this file",
                             instance->module_name);
        used->is_used = true;
        instance->module = used;
    }
    return true;
}

bool hierarchy_link(struct hierarchy *hierarchy, struct error *err)
{
    for (unsigned m = 0; m < hierarchy->modules->len; m++)
        if (!link_module(hierarchy, hierarchy->modules->pdata[m], err))
            return false;
    return true;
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
        for (uint32_t k = 0; k < module->instances->len; k++)
            size += sizes[instance_at(module, k)->module->number];
        sizes[module->number] = MIN(size, MAX_NETS);
    }
    return sizes[top->number] < MAX_NETS ||
           refuse_at(err, top->line, "'%s' is too large when flattened; the limit is %d gates",
                     top->name, MAX_CIRCUIT_GATES);
}

static uint32_t placed_literal(struct placement placement, uint32_t literal)
{
    return literal < 2 ? literal : literal + 2 * placement.offset;
}

static struct placement place(struct netlist *flat, const struct module *module)
{
    const struct placement placement = {module, flat->nets->len};
    for (uint32_t node = 0; node < module->netlist.nets->len; node++) {
        struct net net = *netlist_net(&module->netlist, 2 * node);
        net.driver.a = placed_literal(placement, net.driver.a);
        net.driver.b = placed_literal(placement, net.driver.b);
        if (net.kind == NET_INPUT)
            net.kind = NET_UNDRIVEN;
        g_array_append_val(flat->nets, net);
    }
    return placement;
}

static const struct pin *find_pin(const struct instance *instance, const char *name,
                                  uint32_t position, struct error *err)
{
    const struct module *module = instance->module;
    if (!name && position < module->netlist.pins->len)
        return &g_array_index(module->netlist.pins, struct pin, position);
    const struct pin *pin = name ? g_hash_table_lookup(module->pins_by_name, name) : NULL;
    if (!name)
        refuse_at(err, instance->line, "too many connections for '%s'", module->name);
    else if (!pin)
        refuse_at(err, instance->line, "'%s' has no port '%s'", module->name, name);
    return pin;
}

static bool bind_pin(struct netlist *flat, struct placement parent, struct placement child,
                     const struct pin *pin, struct connection connection, struct error *err)
{
    if (connection.width == 0)
        return true;
    const uint32_t *outer =
        &g_array_index(parent.module->literals, uint32_t, connection.first_literal);
    uint32_t width = connection.width;
    while (width > pin->width && outer[width - 1] == 0) /* an unsized constant has 32 bits */
        width--;
    if (width != pin->width)
        return refuse_at(err, flat->line, "port '%s' of '%s' has width %u, its connection %u",
                         pin->name, child.module->name, pin->width, connection.width);
    for (uint32_t bit = 0; bit < width; bit++) {
        const uint32_t inside = placed_literal(child, 2 * (pin->first_net + bit));
        const uint32_t outside = placed_literal(parent, outer[bit]);
        if (!(pin->is_output ? logic_drive(flat, outside, inside, err)
                             : logic_drive(flat, inside, outside, err)))
            return false;
    }
    return true;
}

static bool expand(struct netlist *flat, struct placement parent, const struct instance *instance,
                   GArray *pending, struct error *err)
{
    const struct placement child = place(flat, instance->module);
    g_array_append_val(pending, child);
    flat->line = instance->line;
    for (uint32_t k = 0; k < instance->num_connections; k++) {
        const struct connection connection = g_array_index(
            parent.module->connections, struct connection, instance->first_connection + k);
        const struct pin *pin = find_pin(instance, connection.pin, k, err);
        if (!pin || !bind_pin(flat, parent, child, pin, connection, err))
            return false;
    }
    return true;
}

bool hierarchy_flatten(const struct hierarchy *hierarchy, struct module *top, struct error *err)
{
    if (!check_flat_size(hierarchy, top, err))
        return false;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(struct placement));
    const struct placement root = {top, 0};
    g_array_append_val(pending, root);
    while (pending->len > 0) {
        const struct placement parent = g_array_index(pending, struct placement, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        for (uint32_t k = 0; k < parent.module->instances->len; k++)
            if (!expand(&top->netlist, parent, instance_at(parent.module, k), pending, err))
                return false;
    }
    return true;
}
