/* Expands the instances of a hierarchy into one netlist. */
#pragma once
#include "io/circuits/hierarchy.h"

/* One copy of an instance, whose nets are in the flat netlist from net `offset` on. */
struct placement {
    const struct module *module;
    const struct instance *instance; /* NULL for the top */
    const char *path;                /* "" for the top; of others, NULL until the caller sets it */
    uint32_t parent, copy, offset;
};

struct flattening {
    GArray *placements; /* of the top, and of each module that holds instances */
    GArray *kept;       /* a placement, with no nets, for each instance that is not expanded */
};

struct flattening flattening_new(void);
void flattening_free(struct flattening *flattening);

static inline struct placement *placement_at(const struct flattening *flattening, uint32_t k)
{
    return &g_array_index(flattening->placements, struct placement, k);
}

static inline uint32_t placed_literal(const struct placement *placement, uint32_t literal)
{
    return literal < 2 ? literal : literal + 2 * placement->offset;
}

/* After linking. Works in the netlist of `top`. Refuses a result that would be too large. */
bool hierarchy_flatten(const struct hierarchy *hierarchy, struct module *top,
                       struct flattening *flattening, struct error *err);

/* The pin of that name, or at that position if `name` is NULL. Refuses one that is not there. */
const struct pin *instance_find_pin(const struct instance *instance, const char *name,
                                    uint32_t position, struct error *err);
/* In an array of instances, each takes its share of a connection that is wide enough for all. */
struct connection connection_share(struct connection whole, uint32_t pin_width, uint32_t copy,
                                   uint32_t copies);
