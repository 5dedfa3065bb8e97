#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

static void (*shortage_handler)(size_t bytes);

void on_out_of_memory(void (*handler)(size_t bytes))
{
    shortage_handler = handler;
}

void out_of_memory(size_t bytes)
{
    if (shortage_handler)
        shortage_handler(bytes);
    abort();
}

static void *granted(void *block, size_t count, size_t size)
{
    if (!block)
        out_of_memory(count * size);
    return block;
}

void *try_allocate(size_t count, size_t size)
{
    return calloc(count ? count : 1, size ? size : 1);
}

void *allocate(size_t count, size_t size)
{
    return granted(try_allocate(count, size), count, size);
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
