#include "core/memory.h"
#include "core/score.h"
#include "io/builtins.h"
#include "io/circuit_formats.h"
#include "io/table_formats.h"

#include <glib.h>
#include <string.h>

const struct format *format_at(size_t index)
{
    const struct format *const lists[] = {table_formats, circuit_formats};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (const struct format *format = lists[list]; format->name; format++)
            if (index-- == 0)
                return format;
    return NULL;
}

static const struct format *format_with_extension(const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(extension, -1);
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++) {
        g_auto(GStrv) extensions = g_strsplit(format->extensions, " ", -1);
        if (g_strv_contains((const char *const *)extensions, lower))
            break;
    }
    return format;
}

const struct format *format_named(const char *name)
{
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++)
        if (g_ascii_strcasecmp(format->name, name) == 0)
            return format;
    g_autofree char *extension = g_strconcat(".", name, NULL);
    return format_with_extension(extension);
}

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
    const struct format *format =
        name ? format_named(name) : format_with_extension(path_extension(path));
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

void warn_about(const struct text *text, const struct read_options *options, const char *format,
                ...)
{
    if (!options->warn)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_strconcat(text->name, ": ", cause, NULL);
    options->warn(message);
}

bool design_parse(struct design *design, const struct format *format, struct text *text,
                  const struct read_options *options, struct error *err)
{
    *design = (struct design){.format = format->name};
    const bool ok = (text->size > 0 || refuse(err, "the file is empty")) &&
                    (format->binary || text_decode(text, err)) &&
                    format->read(design, text, options, err) &&
                    (!design->has_circuit || circuit_validate(&design->circuit, err));
    if (!ok)
        design_free(design);
    return ok || fail_context(err, "%s", text->name);
}

bool design_read(struct design *design, const char *source, const struct read_options *options,
                 struct error *err)
{
    *design = (struct design){0};
    if (names_builtin(source))
        return builtin_read(design, source, err) || fail_context(err, "%s", source);
    struct text text;
    if (!text_load(&text, source, err))
        return false;
    const char *option = options->by_extension ? NULL : "--format";
    const struct format *format = choose_format(source, options->format, option, false, err);
    const bool ok = format && design_parse(design, format, &text, options, err);
    text_free(&text);
    return ok;
}

bool design_need_table(struct design *design, struct error *err)
{
    if (!design->has_table)
        design->has_table = circuit_to_table(&design->circuit, &design->table, err);
    return design->has_table;
}

void design_free(struct design *design)
{
    table_free(&design->table);
    circuit_free(&design->circuit);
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

static const struct format *start_writing(struct replacement *file, const char *path,
                                          enum format_kind kind,
                                          const struct write_options *options, struct error *err)
{
    static const char *const kinds[] = {[FORMAT_TABLE] = "table", [FORMAT_CIRCUIT] = "circuit"};
    const struct format *format = choose_writer(path, options, err);
    if (format && format->kind != kind) {
        refuse(err, "%s: the format %s holds a %s, not a %s", path, format->name,
               kinds[format->kind], kinds[kind]);
        return NULL;
    }
    return format && replacement_open(file, path, err) ? format : NULL;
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
    const struct format *format = start_writing(&file, path, FORMAT_TABLE, options, err);
    return format && finish_writing(&file, format->write_table(table, &file, options, err), err);
}

bool circuit_write(const struct circuit *circuit, const char *path,
                   const struct write_options *options, struct error *err)
{
    struct replacement file;
    const struct format *format = start_writing(&file, path, FORMAT_CIRCUIT, options, err);
    return format &&
           finish_writing(&file, format->write_circuit(circuit, &file, options, err), err);
}
