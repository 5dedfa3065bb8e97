/* Allocation that cannot return NULL. Check a size that comes from a file before asking for it. */
#pragma once
#include <stddef.h>

void *allocate(size_t count, size_t size); /* zeroed */
void *reallocate(void *block, size_t count, size_t size);
void *duplicate(const void *block, size_t count, size_t size);
char *duplicate_text(const char *text);

/* The handler reports and ends the process. Without one, running out of memory aborts. */
void on_out_of_memory(void (*handler)(size_t bytes));

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
