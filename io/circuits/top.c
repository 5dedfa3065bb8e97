#include "io/circuits/top.h"

#include "core/memory.h"
#include "io/circuits/listing.h"

/* Libraries leave unused cells in a file, so being unused is not enough. */
enum rank { NOT_A_DESIGN, USED, UNUSED, HOLDS_INSTANCES, NAMED_LIKE_FILE, MARKED };

static bool holds_designs(const struct module *module)
{
    for (uint32_t k = 0; k < module->instances->len; k++)
        if (instance_at(module, k)->module_name[0] != '$') /* Yosys's cells are mere gates */
            return true;
    return false;
}

/* A rank for each module; free it. */
static enum rank *rank_modules(const GPtrArray *modules, const char *path)
{
    g_autofree char *stem = identifier_from_path(path);
    g_autofree bool *is_used = allocate(modules->len, sizeof *is_used);
    for (unsigned m = 0; m < modules->len; m++) {
        const struct module *module = modules->pdata[m];
        for (uint32_t k = 0; module->kind == MODULE_DESIGN && k < module->instances->len; k++)
            is_used[instance_at(module, k)->module->number] = true;
    }
    enum rank *ranks = allocate(modules->len, sizeof *ranks);
    for (unsigned m = 0; m < modules->len; m++) {
        const struct module *module = modules->pdata[m];
        if (module->kind != MODULE_DESIGN)
            ranks[m] = NOT_A_DESIGN;
        else if (is_used[m])
            ranks[m] = USED;
        else if (module->marked_top)
            ranks[m] = MARKED;
        else if (g_str_equal(module->name, stem))
            ranks[m] = NAMED_LIKE_FILE;
        else
            ranks[m] = holds_designs(module) ? HOLDS_INSTANCES : UNUSED;
    }
    return ranks;
}

/* The first of the highest rank, leaving out `other`; NULL if there is no other module. */
static struct module *highest(const GPtrArray *modules, const enum rank *ranks,
                              const struct module *other)
{
    struct module *best = NULL;
    for (unsigned m = 0; m < modules->len; m++)
        if (modules->pdata[m] != other && (!best || ranks[m] > ranks[best->number]))
            best = modules->pdata[m];
    return best;
}

static struct module *refuse_rivals(const struct module *one, const struct module *other,
                                    struct error *err)
{
    refuse_at(err, other->line,
              "both '%s' and '%s' could be the top module; name the right one with --top",
              one->name, other->name);
    return NULL;
}

static struct module *infer_top(const GPtrArray *modules, bool first_leads, const struct text *text,
                                const struct read_options *options, struct error *err)
{
    g_autofree enum rank *ranks = rank_modules(modules, text->name);
    struct module *best = highest(modules, ranks, NULL), *first = modules->pdata[0];
    const struct module *rival = highest(modules, ranks, best);
    if (!rival || ranks[rival->number] < UNUSED)
        return best;
    if (first_leads && ranks[0] >= UNUSED && best != first)
        return refuse_rivals(first, best, err);
    if (ranks[rival->number] < ranks[best->number])
        return best;
    if (!first_leads || best != first)
        return refuse_rivals(best, rival, err);
    warn_about(text, options,
               "line %zu: reading the first model, '%s', though '%s' could be the design too; "
               "--top chooses",
               best->line, best->name, rival->name);
    return best;
}

static char *list_designs(const GPtrArray *modules, unsigned *count)
{
    GString *names = g_string_new(NULL);
    for (unsigned m = 0; m < modules->len; m++) {
        const struct module *module = modules->pdata[m];
        if (module->kind == MODULE_DESIGN)
            g_string_append_printf(names, "%s'%s'", (*count)++ ? ", " : "", module->name);
    }
    return g_string_free(names, FALSE);
}

struct module *choose_top(const struct hierarchy *hierarchy, bool first_leads,
                          const struct text *text, const struct read_options *options,
                          struct error *err)
{
    if (!options->top)
        return infer_top(hierarchy->modules, first_leads, text, options, err);
    struct module *named = g_hash_table_lookup(hierarchy->modules_by_name, options->top);
    if (named && named->kind == MODULE_DESIGN)
        return named;
    unsigned count = 0;
    g_autofree char *names = list_designs(hierarchy->modules, &count);
    if (!options->top_is_shared) {
        refuse(err, "--top names '%s', but the designs in the file are: %s", options->top,
               count ? names : "none");
        return NULL;
    }
    struct module *top = infer_top(hierarchy->modules, first_leads, text, options, err);
    if (top && count > 1)
        warn_about(text, options, "--top names '%s', which is not here; reading '%s'", options->top,
                   top->name);
    return top;
}
