#include "io/report/markup.h"

#include <glib.h>

void print_escaped(FILE *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    /* XML has no way to write a control character. */
    for (char *at = valid; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = ' ';
    g_autoptr(GString) allowed = g_string_new(valid);
    g_string_replace(allowed, "\xef\xbf\xbe", " ", 0); /* nor U+FFFE and U+FFFF */
    g_string_replace(allowed, "\xef\xbf\xbf", " ", 0);
    g_autofree char *escaped = g_markup_escape_text(allowed->str, -1);
    fputs(escaped, out);
}

void svg_open(FILE *out, double width, double height, const char *title)
{
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
            "viewBox='0 0 %.0f %.0f' role='img' font-family='Helvetica,Arial,sans-serif' "
            "font-size='13' fill='" INK "'><title>%s</title>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            width, height, width, height, title);
}

void svg_text(FILE *out, double x, double y, const char *anchor, const char *text)
{
    fprintf(out, "<text x='%.1f' y='%.1f' dy='.35em' text-anchor='%s'>", x, y, anchor);
    print_escaped(out, text);
    fputs("</text>\n", out);
}
