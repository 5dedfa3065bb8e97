/* The BLIF models or Verilog modules of one file, which may hold instances of each other. */
#pragma once
#include "io/circuits/netlist.h"
#include "io/frame.h"
#include "io/library/contents.h"

enum module_kind {
    MODULE_DESIGN, /* it may be the top */
    MODULE_PART,   /* a cell of Yosys's, or another helper that is never the top */
    /* Instances of the rest are not expanded. */
    MODULE_BLACKBOX,    /* the file gives only its ports */
    MODULE_BEHAVIOURAL, /* a flip-flop in behavioural Verilog */
    MODULE_FLIP_FLOP,   /* one of Yosys's, or BLIF's .latch */
    MODULE_MISSING      /* the file does not define it */
};

struct module {
    const char *name;
    size_t line;
    uint32_t number; /* its place in the file */
    enum module_kind kind;
    bool marked_top; /* the file says that this is the design */
    bool marked_blackbox;
    bool is_clocked;        /* it names a clock edge, or is an empty shell named like a flip-flop */
    const char *definition; /* to be written again, if its instances are not expanded; or NULL */
    bool is_from_library;   /* so its pins have no order */
    const struct spare_cell *spare; /* what the library knows of a missing module, or NULL */
    struct netlist netlist;
    GArray *instances, *connections, *literals, *properties;
    GHashTable *pins_by_name; /* set by hierarchy_link */
};

struct instance {
    const char *module_name;
    struct module *module;  /* set by hierarchy_link */
    const char *name;       /* or NULL */
    const char *latch_type; /* of a .latch, or NULL */
    enum cell_form form;
    size_t line;
    uint32_t copies; /* above 1 for an array of instances */
    int32_t first_index, index_step;
    uint32_t first_connection, num_connections, first_property, num_properties;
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
    bool is_verilog;
    const struct technology *technology; /* may be NULL; set it before linking */
};

struct hierarchy hierarchy_new(void);
void hierarchy_free(struct hierarchy *hierarchy);

/* NULL if the name is taken. */
struct module *hierarchy_add(struct hierarchy *hierarchy, const char *name, size_t line,
                             struct error *err);
/* The result lasts until the next is added. */
struct instance *module_add_instance(struct module *module, const char *of_module, uint32_t copies);
void module_add_property(struct module *module, const char *name, const char *value,
                         bool is_parameter);
/* Connects the latest instance's pin of that name, or its next pin if `pin` is NULL.
 * A width of 0 leaves the pin open. */
void module_connect(struct module *module, const char *pin, const uint32_t *literals,
                    uint32_t width);

/* Finds each instance's module, adding one for each cell that the file does not define. The
 * logic of a library's cell comes from the library, whatever the file says. */
void hierarchy_link(struct hierarchy *hierarchy);
/* After linking: `top` and every module below it, each once. */
GPtrArray *modules_under(const struct hierarchy *hierarchy, const struct module *top);
