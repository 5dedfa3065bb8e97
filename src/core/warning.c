#include "core/warning.h"

#include <stdarg.h>
#include <stdio.h>

void warner_say(struct warner warner, const char *format, ...)
{
    if (!warner.hear)
        return;
    struct error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    warner.hear(warning.message, warner.context);
}
