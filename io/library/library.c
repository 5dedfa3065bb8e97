#include "io/library/library.h"

#include "io/library/genlib.h"
#include "io/library/liberty.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MAX_LIBRARY_MEGABYTES = 1024 };

/* Past the comments of both formats. */
static const char *first_word(const struct text *text)
{
    for (const char *at = text->bytes;;) {
        at += strspn(at, " \t\n\f");
        const char *close = g_str_has_prefix(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (close)
            at = close + 2;
        else if (*at == '#' || (at[0] == '/' && at[1] == '/'))
            at = text_line_end(text, at);
        else
            return at;
    }
}

static bool read_cells(struct catalogue *catalogue, struct text *text, struct error *err)
{
    if (g_str_has_prefix(text->bytes, "\x1f\x8b"))
        return refuse(err, "the file is compressed; unpack it with gunzip");
    if (memchr(text->bytes, '\0', text->size))
        return refuse(err, "the file is not plain text; give Liberty or genlib, in UTF-8");
    text_unify_lines(text);
    const char *word = first_word(text);
    const bool is_genlib =
        g_str_has_prefix(word, "GATE") || g_str_has_prefix(word, "LATCH") ||
        (g_str_has_suffix(text->name, ".genlib") && !g_str_has_prefix(word, "library"));
    return is_genlib ? read_genlib(catalogue, text, err) : read_liberty(catalogue, text, err);
}

struct technology *library_parse(struct text *text, struct warner warner, struct error *err)
{
    struct catalogue *catalogue = catalogue_new();
    struct technology *library = NULL;
    if (read_cells(catalogue, text, err)) {
        g_autofree char *unusable = catalogue_unusable(catalogue);
        library = catalogue_take_library(catalogue);
        if (!library)
            refuse(err, "the library has no usable cell%s%s", unusable ? "; " : "",
                   unusable ? unusable : "");
        else if (unusable)
            warner_say(warner, "%s: %s", text->name, unusable);
    }
    catalogue_free(catalogue);
    if (!library)
        fail_context(err, "%s", text->name);
    return library;
}

struct technology *library_read(const char *path, struct warner warner, struct error *err)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > (off_t)MAX_LIBRARY_MEGABYTES << 20) {
        refuse(err, "%s: the library is too large; the limit is %d MB", path,
               MAX_LIBRARY_MEGABYTES);
        return NULL;
    }
    struct text text;
    if (!text_load(&text, path, err))
        return NULL;
    struct technology *library = library_parse(&text, warner, err);
    text_free(&text);
    return library;
}

void library_free(struct technology *library)
{
    if (!library)
        return;
    for (unsigned k = 0; k < library->num_types; k++)
        cell_type_clear(&library->types[k]);
    for (unsigned k = 0; k < library->num_spares; k++)
        spare_cell_clear(&library->spares[k]);
    g_free(library->types);
    g_free(library->spares);
    g_free(library);
}
