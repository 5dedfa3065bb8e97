/* The BLIF models or Verilog modules of one file, which may hold instances of each other. */
#pragma once
#include "io/circuits/netlist.h"

enum module_kind {
    MODULE_DESIGN,   /* it may be the top */
    MODULE_PART,     /* a cell of Yosys's, or another helper that is never the top */
    MODULE_BLACKBOX, /* the file gives only its ports */
    MODULE_MISSING   /* the file does not define it */
};

struct module {
    const char *name;
    size_t line;
    uint32_t number; /* its place in the file */
    enum module_kind kind;
    bool marked_top;        /* the file says that this is the design */
    const char *clock_sign; /* what first shows that it holds a flip-flop, or NULL */
    size_t clock_line;
    struct netlist netlist;
    GArray *instances, *connections, *literals;
    GHashTable *pins_by_name; /* set by hierarchy_link */
};

struct instance {
    const char *module_name;
    struct module *module; /* set by hierarchy_link */
    size_t line;
    uint32_t copies; /* above 1 for an array of instances */
    uint32_t first_connection, num_connections;
};

struct connection {
    const char *pin;
    uint32_t first_literal, width;
};

static inline struct instance *instance_at(const struct module *module, uint32_t k)
{
    return &g_array_index(module->instances, struct instance, k);
}

static inline struct connection connection_at(const struct module *module,
                                              const struct instance *instance, uint32_t k)
{
    return g_array_index(module->connections, struct connection, instance->first_connection + k);
}

struct hierarchy {
    GPtrArray *modules;
    GHashTable *modules_by_name;
};

struct hierarchy hierarchy_new(void);
void hierarchy_free(struct hierarchy *hierarchy);

/* NULL if the name is taken. */
struct module *hierarchy_add(struct hierarchy *hierarchy, const char *name, size_t line,
                             struct error *err);
void module_add_instance(struct module *module, const char *of_module, uint32_t copies);
/* Keeps the first such sign. */
void module_note_clock(struct module *module, const char *sign, size_t line);
/* Connects the latest instance's pin of that name, or its next pin if `pin` is NULL.
 * A width of 0 leaves the pin open. */
void module_connect(struct module *module, const char *pin, const uint32_t *literals,
                    uint32_t width);

/* Finds each instance's module, adding one for each cell that the file does not define. */
void hierarchy_link(struct hierarchy *hierarchy);
/* After linking. Expands every instance in `top`, in place. Refuses flip-flops, cells of unknown
 * function, and a result that would be too large. */
bool hierarchy_flatten(const struct hierarchy *hierarchy, struct module *top, struct error *err);
/* After linking. Makes only the first two of those checks. */
bool hierarchy_check_cells(const struct hierarchy *hierarchy, const struct module *top,
                           struct error *err);
