/* The BLIF models or Verilog modules of one file, which may hold instances of each other. */
#pragma once
#include "io/circuits/netlist.h"

struct module {
    const char *name;
    size_t line;
    uint32_t number; /* its place in the file */
    bool marked_top; /* the file says that this is the design */
    bool is_used;    /* some module holds an instance of it; set by hierarchy_link */
    struct netlist netlist;
    GArray *instances, *connections, *literals;
    GHashTable *pins_by_name; /* set by hierarchy_link */
};

struct hierarchy {
    GPtrArray *modules;
    GHashTable *modules_by_name;
};

struct hierarchy hierarchy_new(void);
void hierarchy_free(struct hierarchy *hierarchy);

/* NULL if the name is taken. */
struct module *hierarchy_add(struct hierarchy *hierarchy, const char *name, size_t line,
                             struct error *err);
void module_add_instance(struct module *module, const char *of_module);
/* Connects the latest instance's pin of that name, or its next pin if `pin` is NULL.
 * A width of 0 leaves the pin open. */
void module_connect(struct module *module, const char *pin, const uint32_t *literals,
                    uint32_t width);

/* Finds each instance's module. Refuses one that the file does not define. */
bool hierarchy_link(struct hierarchy *hierarchy, struct error *err);
/* After linking. Expands every instance in `top`, in place, unless the result would be too large.
 */
bool hierarchy_flatten(const struct hierarchy *hierarchy, struct module *top, struct error *err);
