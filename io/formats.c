#include "io/formats.h"

#include "core/score.h"
#include "io/builtins.h"

#include <glib.h>
#include <string.h>

static bool supports(const struct format *format, bool writing)
{
    return writing ? format->write_table || format->write_circuit : format->read != NULL;
}

static char *list_formats(bool writing)
{
    GString *list = g_string_new(NULL);
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++)
        if (supports(format, writing))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", format->name);
    return g_string_free(list, FALSE);
}

static char *list_extensions(bool writing, enum format_kind kind)
{
    GString *list = g_string_new(NULL);
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++)
        if (supports(format, writing) && format->kind == kind && *format->extensions)
            g_string_append_printf(list, " %s", format->extensions);
    return g_string_free(list, FALSE);
}

static void refuse_extension(const char *path, const char *option, bool writing, struct error *err)
{
    g_autofree char *tables = list_extensions(writing, FORMAT_TABLE);
    g_autofree char *circuits = list_extensions(writing, FORMAT_CIRCUIT);
    g_autofree char *remedy = option ? g_strdup_printf("; or give %s NAME", option) : g_strdup("");
    refuse(err, "%s: the extension names no format; for a table use%s; for a circuit%s%s", path,
           tables, circuits, remedy);
}

/* `name` is the user's choice, or NULL. `option` is where that choice can be made, or NULL. */
static const struct format *choose_format(const char *path, const char *name, const char *option,
                                          bool writing, struct error *err)
{
    const struct format *format = name ? format_named(name) : format_of_path(path);
    if (format && supports(format, writing))
        return format;

    g_autofree char *choices = list_formats(writing);
    const char *done = writing ? "written" : "read";
    if (format)
        refuse(err, "%s: the format %s cannot be %s; these can: %s", path, format->name, done,
               choices);
    else if (name)
        refuse(err, "unknown format '%s'; these can be %s: %s", name, done, choices);
    else
        refuse_extension(path, option, writing, err);
    return NULL;
}

static const struct format *choose_writer(const char *path, const struct write_options *options,
                                          struct error *err)
{
    return choose_format(path, options->format, "--output-format", true, err);
}

static bool decode(struct text *text, const struct format *format, struct error *err)
{
    text_unify_lines(text);
    if (format->blank_comments)
        format->blank_comments(text);
    return text_check_utf8(text, err);
}

bool design_parse(struct design *design, const struct format *format, struct text *text,
                  const struct read_options *options, struct error *err)
{
    *design = (struct design){.format = format->name};
    const bool ok = (text->size > 0 || refuse(err, "the file is empty")) &&
                    (format->binary || decode(text, format, err)) &&
                    format->read(design, text, options, err) &&
                    (!design->has_circuit || circuit_validate(&design->circuit, err));
    if (ok && format->kind == FORMAT_CIRCUIT && !design->frame)
        design->frame = frame_of_ports(&design->circuit.ports);
    if (!ok)
        design_free(design);
    return ok || fail_context(err, "%s", text->name);
}

/* A built-in has its table too, unless that has too many inputs. */
static bool read_builtin(struct design *design, const char *source, bool defer_table,
                         struct error *err)
{
    if (!builtin_build(design, source, err))
        return false;
    design->format = "built-in";
    if (defer_table || !ports_fit_full_table(&design->circuit.ports) ||
        design_need_table(design, NULL, err) == OUTCOME_DONE)
        return true;
    design_free(design);
    return false;
}

bool design_read(struct design *design, const char *source, const struct read_options *options,
                 struct error *err)
{
    *design = (struct design){0};
    if (names_builtin(source))
        return read_builtin(design, source, options->defer_table, err) ||
               fail_context(err, "%s", source);
    struct text text;
    if (!text_load(&text, source, err))
        return false;
    const char *option = options->by_extension ? NULL : "--format";
    const struct format *format = choose_format(source, options->format, option, false, err);
    if (format && !options->format)
        format = format_by_content(format, &text);
    const bool ok = format && design_parse(design, format, &text, options, err);
    text_free(&text);
    return ok;
}

enum outcome design_need_table(struct design *design, const struct deadline *deadline,
                               struct error *err)
{
    if (design->has_table)
        return OUTCOME_DONE;
    const enum outcome outcome = circuit_to_table(&design->circuit, &design->table, deadline, err);
    design->has_table = outcome == OUTCOME_DONE;
    return outcome;
}

void design_free(struct design *design)
{
    table_free(&design->table);
    circuit_free(&design->circuit);
    frame_free(design->frame);
    *design = (struct design){0};
}

bool format_for_writing(const char *path, const struct write_options *options,
                        enum format_kind *kind, struct error *err)
{
    const struct format *format = choose_writer(path, options, err);
    if (format)
        *kind = format->kind;
    return format != NULL;
}

static unsigned widest_cell(const struct technology *technology)
{
    unsigned widest = technology->lut_inputs;
    for (unsigned type = 0; type < technology->num_types; type++)
        widest = MAX(widest, technology->types[type].num_inputs);
    return widest;
}

bool format_keeps_cells(const char *path, const struct write_options *options)
{
    struct error ignored;
    const struct format *format = choose_writer(path, options, &ignored);
    return format &&
           format->cell_inputs >= (options->technology ? widest_cell(options->technology) : 1);
}

/* The options as the format's writer takes them: with a frame only if that has to be kept. */
static struct write_options with_frame(const struct format *format, const struct frame *frame,
                                       const struct write_options *options)
{
    struct write_options framed = *options;
    const bool is_kept = format->check_frame && (options->keep_names || frame_cells(frame) > 0);
    framed.frame = is_kept ? frame : NULL;
    return framed;
}

static bool refuse_cells(const struct format *format, const struct frame *frame, const char *path,
                         struct error *err)
{
    const struct frame_cell *first = frame_cell_at(frame, 0);
    g_autofree char *place =
        frame->first_line ? g_strdup_printf(" on line %zu", frame->first_line) : g_strdup("");
    return refuse(err,
                  "%s: the format %s holds only combinational logic, and the design has "
                  "flip-flops, latches or unknown cells (%zu, the first a '%s'%s); write BLIF or "
                  "Verilog%s",
                  path, format->name, frame_cells(frame), first->type, place,
                  first->form == FORM_GATE ? ", or give the cells' --library" : "");
}

static bool check_frame(const struct format *format, const struct frame *frame,
                        const struct circuit *circuit, const char *path,
                        const struct write_options *options, struct error *err)
{
    if (frame_cells(frame) > 0 && !format->check_frame)
        return refuse_cells(format, frame, path, err);
    const struct write_options framed = with_frame(format, frame, options);
    if (framed.frame && circuit &&
        (circuit->ports.num_inputs != frame->ports.num_inputs ||
         circuit->ports.num_outputs != frame->ports.num_outputs))
        return fail(err, "%s: the circuit does not have the ports of its netlist", path);
    return !framed.frame || format->check_frame(circuit, &framed, err) ||
           fail_context(err, "%s", path);
}

bool frame_fits_format(const struct frame *frame, const char *path,
                       const struct write_options *options, struct error *err)
{
    const struct format *format = choose_writer(path, options, err);
    return format && check_frame(format, frame, NULL, path, options, err);
}

/* `circuit` is NULL for a table. */
static const struct format *start_writing(struct replacement *file, const char *path,
                                          const struct circuit *circuit,
                                          const struct write_options *options, struct error *err)
{
    static const char *const kinds[] = {[FORMAT_TABLE] = "table", [FORMAT_CIRCUIT] = "circuit"};
    const enum format_kind kind = circuit ? FORMAT_CIRCUIT : FORMAT_TABLE;
    const struct format *format = choose_writer(path, options, err);
    if (format && format->kind != kind) {
        refuse(err, "%s: the format %s holds a %s, not a %s", path, format->name,
               kinds[format->kind], kinds[kind]);
        return NULL;
    }
    const bool ok = format && check_frame(format, options->frame, circuit, path, options, err) &&
                    replacement_open_until(file, path, options->patience, err);
    return ok ? format : NULL;
}

static bool finish_writing(struct replacement *file, bool written, struct error *err)
{
    if (written)
        return replacement_commit(file, err);
    fail_context(err, "cannot write '%s'", file->path);
    replacement_abandon(file);
    return false;
}

bool table_write(const struct table *table, const char *path, const struct write_options *options,
                 struct error *err)
{
    struct replacement file;
    const struct format *format = start_writing(&file, path, NULL, options, err);
    return format && finish_writing(&file, format->write_table(table, &file, options, err), err);
}

bool circuit_write(const struct circuit *circuit, const char *path,
                   const struct write_options *options, struct error *err)
{
    struct write_options framed = *options;
    struct frame *bare = NULL;
    if (options->keep_names && !options->frame)
        framed.frame = bare = frame_of_ports(&circuit->ports);
    struct replacement file;
    const struct format *format = start_writing(&file, path, circuit, &framed, err);
    if (format)
        framed = with_frame(format, framed.frame, options);
    const bool ok =
        format && finish_writing(&file, format->write_circuit(circuit, &file, &framed, err), err);
    frame_free(bare);
    return ok;
}
