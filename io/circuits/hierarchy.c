#include "io/circuits/hierarchy.h"

#include "core/memory.h"
#include "io/circuits/flip_flops.h"
#include "io/circuits/logic.h"
#include "io/circuits/order.h"
#include "io/circuits/yosys_cells.h"
#include "io/text.h"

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

void module_add_instance(struct module *module, const char *of_module, uint32_t copies)
{
    const struct instance instance = {.module_name = netlist_keep(&module->netlist, of_module),
                                      .line = module->netlist.line,
                                      .copies = copies,
                                      .first_connection = module->connections->len};
    g_array_append_val(module->instances, instance);
}

void module_note_clock(struct module *module, const char *sign, size_t line)
{
    if (module->clock_sign)
        return;
    module->clock_sign = netlist_keep(&module->netlist, sign);
    module->clock_line = line;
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

static struct module *add_undefined(struct hierarchy *hierarchy, const struct instance *instance)
{
    struct error never; /* the name is free */
    struct module *module = hierarchy_add(hierarchy, instance->module_name, instance->line, &never);
    module->netlist.line = instance->line;
    module->kind = yosys_cell_build(&module->netlist, module->name) ? MODULE_PART : MODULE_MISSING;
    return module;
}

static void link_module(struct hierarchy *hierarchy, struct module *module)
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
        instance->module = used ? used : add_undefined(hierarchy, instance);
    }
}

void hierarchy_link(struct hierarchy *hierarchy)
{
    for (unsigned m = 0; m < hierarchy->modules->len; m++)
        link_module(hierarchy, hierarchy->modules->pdata[m]);
}

/* `top` and every module below it, each once. */
static GPtrArray *modules_under(const struct hierarchy *hierarchy, const struct module *top)
{
    g_autofree bool *seen = allocate(hierarchy->modules->len, sizeof *seen);
    GPtrArray *found = g_ptr_array_new();
    g_ptr_array_add(found, hierarchy->modules->pdata[top->number]);
    seen[top->number] = true;
    for (unsigned m = 0; m < found->len; m++) {
        const struct module *module = found->pdata[m];
        for (uint32_t k = 0; k < module->instances->len; k++) {
            struct module *used = instance_at(module, k)->module;
            if (!seen[used->number])
                g_ptr_array_add(found, used);
            seen[used->number] = true;
        }
    }
    return found;
}

static bool has_clock_pin(const struct module *module, const struct instance *instance)
{
    for (uint32_t k = 0; k < instance->num_connections; k++) {
        const char *pin = connection_at(module, instance, k).pin;
        if (pin && names_clock(pin))
            return true;
    }
    return false;
}

static bool refuse_unknown(const struct instance *instance, struct error *err)
{
    const struct module *cell = instance->module;
    if (cell->kind == MODULE_BLACKBOX)
        return refuse_at(err, cell->line, "'%s' is a .blackbox, so its function is unknown",
                         cell->name);
    if (cell->name[0] == '$')
        return refuse_at(err, instance->line,
                         "cell '%s' is none of Yosys's simple gates; run 'synth -flatten' there "
                         "before writing the netlist",
                         cell->name);
    return refuse_at(err, instance->line,
                     "cell '%s' is not defined in this file; append its definition, from the cell "
                     "library or the design's other files, or flatten the design where it was made",
                     cell->name);
}

/* A flip-flop is named first, as no definition of the other cells would help. */
bool hierarchy_check_cells(const struct hierarchy *hierarchy, const struct module *top,
                           struct error *err)
{
    g_autoptr(GPtrArray) modules = modules_under(hierarchy, top);
    g_autofree bool *seen = allocate(hierarchy->modules->len, sizeof *seen);
    const struct instance *unknown = NULL;
    for (unsigned m = 0; m < modules->len; m++) {
        const struct module *module = modules->pdata[m];
        if (module->clock_sign)
            return refuse_flip_flop(err, module->clock_line, module->clock_sign);
        for (uint32_t k = 0; k < module->instances->len; k++) {
            const struct instance *instance = instance_at(module, k);
            const struct module *cell = instance->module;
            if (cell->kind < MODULE_BLACKBOX || seen[cell->number])
                continue;
            if (names_flip_flop(cell->name) || has_clock_pin(module, instance))
                return refuse_flip_flop(err, instance->line, cell->name);
            seen[cell->number] = true;
            unknown = unknown ? unknown : instance;
        }
    }
    return !unknown || refuse_unknown(unknown, err);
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

/* In an array of instances, each takes its share of a connection that is wide enough for all. */
static struct connection share_of(struct connection whole, const struct pin *pin, uint32_t copy,
                                  uint32_t copies)
{
    if (whole.width != (uint64_t)pin->width * copies)
        return whole;
    return (struct connection){whole.pin, whole.first_literal + copy * pin->width, pin->width};
}

static bool expand(struct netlist *flat, struct placement parent, const struct instance *instance,
                   uint32_t copy, GArray *pending, struct error *err)
{
    const struct placement child = place(flat, instance->module);
    g_array_append_val(pending, child);
    flat->line = instance->line;
    for (uint32_t k = 0; k < instance->num_connections; k++) {
        const struct connection connection = connection_at(parent.module, instance, k);
        const struct pin *pin = find_pin(instance, connection.pin, k, err);
        if (!pin || !bind_pin(flat, parent, child, pin,
                              share_of(connection, pin, copy, instance->copies), err))
            return false;
    }
    return true;
}

bool hierarchy_flatten(const struct hierarchy *hierarchy, struct module *top, struct error *err)
{
    if (!hierarchy_check_cells(hierarchy, top, err) || !check_flat_size(hierarchy, top, err))
        return false;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(struct placement));
    const struct placement root = {top, 0};
    g_array_append_val(pending, root);
    while (pending->len > 0) {
        const struct placement parent = g_array_index(pending, struct placement, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        for (uint32_t k = 0; k < parent.module->instances->len; k++) {
            const struct instance *instance = instance_at(parent.module, k);
            for (uint32_t copy = 0; copy < instance->copies; copy++)
                if (!expand(&top->netlist, parent, instance, copy, pending, err))
                    return false;
        }
    }
    return true;
}
