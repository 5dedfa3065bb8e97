#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool record(struct error *err, enum error_kind kind, const char *format, va_list arguments)
{
    err->kind = kind;
    vsnprintf(err->message, sizeof err->message, format, arguments);
    return false;
}

bool refuse(struct error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(err, ERROR_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool fail(struct error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(err, ERROR_FAILURE, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_context(struct error *err, const char *format, ...)
{
    const struct error cause = *err;
    va_list arguments;
    va_start(arguments, format);
    record(err, cause.kind, format, arguments);
    va_end(arguments);
    const size_t used = strlen(err->message);
    const int room = (int)(sizeof err->message - used);
    snprintf(err->message + used, (size_t)room, ": %.*s", room > 3 ? room - 3 : 0, cause.message);
    return false;
}
