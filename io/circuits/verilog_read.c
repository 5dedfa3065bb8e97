#include "io/circuits/verilog_read.h"

#include "io/circuits/flip_flops.h"
#include "io/circuits/top.h"
#include "io/circuits/verilog_module.h"
#include "io/circuits/verilog_outline.h"
#include "io/circuits/verilog_words.h"

/* A netlist spells out its gates, so the bits that it handles grow with its size. */
enum { BITS_IN_ANY_FILE = 1 << 20, BITS_FOR_A_BYTE = 16 };

static bool read_if_new(struct verilog *verilog, const struct outline *outline, const char *name)
{
    struct token_place place;
    if (g_hash_table_contains(verilog->hierarchy.modules_by_name, name) ||
        !outline_find(outline, name, &place))
        return true;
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
static void advise_yosys(const struct outline *outline, const char *top, const char *path,
                         struct error *err)
{
    const bool is_plain_name = top[verilog_identifier_length(top)] == '\0';
    const bool as_plain_verilog = outline->is_plain_verilog && !g_str_has_suffix(path, ".sv");
    g_autofree char *operand = g_strconcat(path[0] == '-' && path[1] ? "./" : "", path, NULL);
    g_autofree char *quoted = g_shell_quote(operand);
    g_autofree char *advice = g_strdup_printf(
        ". Only structural, combinational Verilog is read; %sconvert other Verilog with: "
        "yosys -p 'synth -flatten -top %s' -f 'verilog%s -icells' -o circuit.blif %s",
        is_plain_name ? "" : "rename the top module to 'main', and ", is_plain_name ? top : "main",
        as_plain_verilog ? "" : " -sv", quoted);
    append(err, advice);
}

/* Yosys makes gates of its own cells of any size, and may find others in an included file. */
static void trust_yosys_with_cells(const struct outline *outline)
{
    for (unsigned m = 0; m < outline->hierarchy.modules->len; m++) {
        struct module *module = outline->hierarchy.modules->pdata[m];
        if (module->kind == MODULE_MISSING && (module->name[0] == '$' || outline->has_includes) &&
            !names_flip_flop(module->name))
            module->kind = MODULE_PART;
    }
}

/* Leads with any cause that converting the file would only uncover. */
static void explain_failure(const struct outline *outline, const struct module *top, bool parsed,
                            const char *path, struct error *err)
{
    const struct error first = *err;
    trust_yosys_with_cells(outline);
    const bool convertible = hierarchy_check_cells(&outline->hierarchy, top, err);
    if (parsed)
        return;
    const bool may_be_left_out = outline->has_switches && !outline->has_sure_clock;
    if (!convertible) {
        append(err, may_be_left_out ? " (unless `ifdef or generate leaves that out). Also, "
                                    : ". Also, ");
        append(err, first.message);
    }
    if (convertible || may_be_left_out)
        advise_yosys(outline, top->name, path, err);
    else
        append(
            err,
            ". Only structural Verilog is read, and yosys helps only once the first cause is gone");
}

static bool read_design(struct circuit *circuit, const struct outline *outline,
                        const struct module *top, const struct text *text, struct error *err)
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
    const bool parsed = read_modules(&verilog, outline, top->name);
    hierarchy_link(&verilog.hierarchy);
    struct module *flat = parsed ? verilog.hierarchy.modules->pdata[0] : NULL;
    const bool ok = flat && hierarchy_flatten(&verilog.hierarchy, flat, err) &&
                    netlist_to_circuit(&flat->netlist, circuit, err);
    if (!ok)
        explain_failure(outline, top, parsed, text->name, err);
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
    design->has_circuit = top && read_design(&design->circuit, &outline, top, text, err);
    outline_free(&outline);
    return design->has_circuit;
}
