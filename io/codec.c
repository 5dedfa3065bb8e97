#include "io/codec.h"

#include <glib.h>

void warn_about(const struct text *text, const struct read_options *options, const char *format,
                ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    warner_say(options->warner, "%s: %s", text->name, cause);
}
