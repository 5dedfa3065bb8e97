/* Where warnings go. Only the command line prints them. */
#pragma once
#include "core/error.h"

struct warner {
    void (*hear)(const char *message, void *context); /* NULL drops them */
    void *context;
};

PRINTF_LIKE(2) void warner_say(struct warner warner, const char *format, ...);
