#include "io/comment.h"

#include <glib.h>

/* A backslash at the end would take the next line into the comment, and C has a trigraph for it. */
static gboolean joins_next_line(const char *line)
{
    return g_str_has_suffix(line, "\\") || g_str_has_suffix(line, "?\?/");
}

void comment_write(FILE *stream, const char *marker, const char *text)
{
    if (!text)
        return;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(valid), "\n", -1);
    for (char **line = lines; *line; line++) {
        for (char *c = *line; *c; c++)
            if (g_ascii_iscntrl(*c))
                *c = ' ';
        g_strchomp(*line);
        fprintf(stream, "%s%s%s%s\n", marker, **line ? " " : "", *line,
                joins_next_line(*line) ? " ." : "");
    }
}
