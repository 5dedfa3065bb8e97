/* A specification as a caller gives it. */
#pragma once
#include <stddef.h>

struct spec {
    const char *name;     /* a path or a built-in, unless there are contents */
    const void *contents; /* of a file that is in memory, or NULL */
    size_t size;
};
