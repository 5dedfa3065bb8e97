#include "io/circuits/verilog_read.h"

#include "io/circuits/kept_cells.h"
#include "io/circuits/top.h"
#include "io/circuits/verilog_module.h"
#include "io/circuits/verilog_outline.h"
#include "io/circuits/verilog_words.h"

/* A netlist spells out its gates, so the bits that it handles grow with its size. */
enum { BITS_IN_ANY_FILE = 1 << 20, BITS_FOR_A_BYTE = 16 };

static bool add_opaque(struct verilog *verilog, const struct module *outlined)
{
    struct module *module =
        hierarchy_add(&verilog->hierarchy, outlined->name, outlined->line, verilog->err);
    if (!module)
        return false;
    module->kind = outlined->marked_blackbox ? MODULE_BLACKBOX : MODULE_BEHAVIOURAL;
    module->definition = outlined->definition;
    return true;
}

static bool read_if_new(struct verilog *verilog, const struct outline *outline, const char *name)
{
    struct token_place place;
    if (g_hash_table_contains(verilog->hierarchy.modules_by_name, name) ||
        !outline_find(outline, name, &place))
        return true;
    /* The file's model of a library's cell is not needed, and is often behavioural. */
    if (verilog->hierarchy.modules->len > 0 && library_type(verilog->hierarchy.technology, name))
        return true;
    const struct module *outlined = g_hash_table_lookup(outline->hierarchy.modules_by_name, name);
    if (outlined->definition && verilog->hierarchy.modules->len > 0)
        return add_opaque(verilog, outlined);
    tokens_return_to(&verilog->tokens, place);
    return verilog_read_module(verilog);
}

/* Reads the top, which comes first in the hierarchy, and the modules below it. */
static bool read_modules(struct verilog *verilog, const struct outline *outline, const char *top)
{
    if (outline->stray.start) {
        tokens_return_to(&verilog->tokens, outline->stray);
        return refuse_token(&verilog->tokens, "'module'", verilog->err);
    }
    bool ok = read_if_new(verilog, outline, top);
    for (unsigned m = 0; ok && m < verilog->hierarchy.modules->len; m++) {
        const struct module *module = verilog->hierarchy.modules->pdata[m];
        for (uint32_t k = 0; ok && k < module->instances->len; k++)
            ok = read_if_new(verilog, outline, instance_at(module, k)->module_name);
    }
    return ok;
}

static void append(struct error *err, const char *words)
{
    g_strlcat(err->message, words, sizeof err->message);
}

/* Yosys is told the top, as its own guess can be a helper. An odd name could be a command there. */
static void advise_yosys(const struct outline *outline, const char *top, bool is_clocked,
                         const char *path, struct error *err)
{
    const bool is_plain_name = top[verilog_identifier_length(top)] == '\0';
    const bool as_plain_verilog = outline->is_plain_verilog && !g_str_has_suffix(path, ".sv");
    g_autofree char *operand = g_strconcat(path[0] == '-' && path[1] ? "./" : "", path, NULL);
    g_autofree char *quoted = g_shell_quote(operand);
    g_autofree char *advice = g_strdup_printf(
        ". Only structural Verilog is read; %sconvert other Verilog with: "
        "yosys -p 'synth -flatten -top %s%s' -f 'verilog%s -icells' -o circuit.blif %s",
        is_plain_name ? "" : "rename the top module to 'main', and ", is_plain_name ? top : "main",
        is_clocked ? "; dffunmap" : "", /* or BLIF loses the initial values */
        as_plain_verilog ? "" : " -sv", quoted);
    append(err, advice);
}

/* Yosys makes gates of its own cells of any size, and may find others in an included file. */
static const struct instance *first_missing(const struct outline *outline, const GPtrArray *modules)
{
    for (unsigned m = 0; m < modules->len && !outline->has_includes; m++) {
        const struct module *module = modules->pdata[m];
        for (uint32_t k = 0; k < module->instances->len; k++) {
            const struct instance *instance = instance_at(module, k);
            if (instance->module->kind == MODULE_MISSING && instance->module->name[0] != '$')
                return instance;
        }
    }
    return NULL;
}

static void name_missing(const struct outline *outline, const struct instance *missing,
                         struct error *err)
{
    g_autofree char *words = g_strdup_printf(
        ". Only structural Verilog is read, and Yosys can convert the rest only with all its "
        "cells%s; line %zu: cell '%s' is not defined in this file, so append its definition",
        outline->has_switches ? " (but for those that `ifdef or generate leaves out)" : "",
        missing->line, missing->module->name);
    append(err, words);
}

/* Advises no command that would only uncover another cause. */
static void explain_failure(const struct outline *outline, const struct module *top,
                            const char *path, struct error *err)
{
    g_autoptr(GPtrArray) modules = modules_under(&outline->hierarchy, top);
    const struct instance *missing = first_missing(outline, modules);
    if (missing)
        name_missing(outline, missing, err);
    bool is_clocked = false;
    for (unsigned m = 0; m < modules->len; m++)
        is_clocked |= ((const struct module *)modules->pdata[m])->is_clocked;
    if (!missing || outline->has_switches)
        advise_yosys(outline, top->name, is_clocked, path, err);
}

static bool read_design(struct design *design, const struct outline *outline,
                        const struct module *top, const struct text *text,
                        const struct read_options *options, struct error *err)
{
    g_autoptr(GHashTable) signals = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) pin_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) bits = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    struct verilog verilog = {.tokens = tokens_new(text->bytes),
                              .hierarchy = hierarchy_new(),
                              .signals = signals,
                              .pin_numbers = pin_numbers,
                              .bits = bits,
                              .bits_allowed = BITS_IN_ANY_FILE + BITS_FOR_A_BYTE * text->size,
                              .err = err};
    verilog.hierarchy.is_verilog = true;
    verilog.hierarchy.technology = options->technology;
    const bool parsed = read_modules(&verilog, outline, top->name);
    if (!parsed)
        explain_failure(outline, top, text->name, err);
    hierarchy_link(&verilog.hierarchy);
    const bool ok =
        parsed && design_from_hierarchy(design, &verilog.hierarchy,
                                        verilog.hierarchy.modules->pdata[0], text, options, err);
    tokens_free(&verilog.tokens);
    hierarchy_free(&verilog.hierarchy);
    return ok;
}

bool read_verilog(struct design *design, struct text *text, const struct read_options *options,
                  struct error *err)
{
    struct outline outline;
    const struct module *top = outline_read(&outline, text->bytes, err)
                                   ? choose_top(&outline.hierarchy, false, text, options, err)
                                   : NULL;
    const bool ok = top && read_design(design, &outline, top, text, options, err);
    outline_free(&outline);
    return ok;
}
