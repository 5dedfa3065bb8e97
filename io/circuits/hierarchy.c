#include "io/circuits/hierarchy.h"

#include "core/memory.h"
#include "io/circuits/flip_flops.h"
#include "io/circuits/library_cells.h"
#include "io/circuits/yosys_cells.h"
#include "io/text.h"

static void module_free(void *pointer)
{
    struct module *module = pointer;
    netlist_free(&module->netlist);
    g_array_unref(module->instances);
    g_array_unref(module->connections);
    g_array_unref(module->literals);
    g_array_unref(module->properties);
    g_hash_table_unref(module->pins_by_name);
    g_free(module);
}

struct hierarchy hierarchy_new(void)
{
    return (struct hierarchy){g_ptr_array_new_with_free_func(module_free),
                              g_hash_table_new(g_str_hash, g_str_equal), false, NULL};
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
                              .properties = g_array_new(FALSE, FALSE, sizeof(struct property)),
                              .pins_by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    module->name = netlist_keep(&module->netlist, name);
    g_ptr_array_add(hierarchy->modules, module);
    g_hash_table_insert(hierarchy->modules_by_name, (char *)module->name, module);
    return module;
}

struct instance *module_add_instance(struct module *module, const char *of_module, uint32_t copies)
{
    const struct instance instance = {.module_name = netlist_keep(&module->netlist, of_module),
                                      .line = module->netlist.line,
                                      .copies = copies,
                                      .first_connection = module->connections->len,
                                      .first_property = module->properties->len};
    g_array_append_val(module->instances, instance);
    return instance_at(module, module->instances->len - 1);
}

void module_add_property(struct module *module, const char *name, const char *value,
                         bool is_parameter)
{
    const struct property property = {netlist_keep(&module->netlist, name),
                                      netlist_keep(&module->netlist, value), is_parameter};
    g_array_append_val(module->properties, property);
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
    module->spare = library_spare(hierarchy->technology, module->name);
    module->is_from_library =
        library_cell_build(&module->netlist, hierarchy->technology, module->name);
    if (module->is_from_library)
        module->kind = MODULE_PART;
    else if (instance->latch_type || is_yosys_flip_flop(module->name))
        module->kind = MODULE_FLIP_FLOP;
    else
        module->kind =
            yosys_cell_build(&module->netlist, module->name) ? MODULE_PART : MODULE_MISSING;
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

/* Instances find the library's cell in place of the file's own model of it. */
static void hide_library_cells(struct hierarchy *hierarchy)
{
    for (unsigned m = 0; m < hierarchy->modules->len; m++) {
        const struct module *module = hierarchy->modules->pdata[m];
        if (library_type(hierarchy->technology, module->name))
            g_hash_table_remove(hierarchy->modules_by_name, module->name);
    }
}

void hierarchy_link(struct hierarchy *hierarchy)
{
    hide_library_cells(hierarchy);
    for (unsigned m = 0; m < hierarchy->modules->len; m++)
        link_module(hierarchy, hierarchy->modules->pdata[m]);
}

GPtrArray *modules_under(const struct hierarchy *hierarchy, const struct module *top)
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
