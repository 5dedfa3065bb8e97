#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

static void (*out_of_memory)(size_t bytes);

void on_out_of_memory(void (*handler)(size_t bytes))
{
    out_of_memory = handler;
}

static void *granted(void *block, size_t count, size_t size)
{
    if (block)
        return block;
    if (out_of_memory)
        out_of_memory(count * size);
    abort();
}

void *allocate(size_t count, size_t size)
{
    return granted(calloc(count ? count : 1, size ? size : 1), count, size);
}

void *reallocate(void *block, size_t count, size_t size)
{
    return granted(reallocarray(block, count ? count : 1, size ? size : 1), count, size);
}

void *duplicate(const void *block, size_t count, size_t size)
{
    void *copy = allocate(count, size);
    return count ? memcpy(copy, block, count * size) : copy;
}

char *duplicate_text(const char *text)
{
    return duplicate(text, strlen(text) + 1, 1);
}
