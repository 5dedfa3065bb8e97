/* Allocation that cannot return NULL. Check a size that comes from a file before asking for it. */
#pragma once
#include <stddef.h>

void *allocate(size_t count, size_t size);     /* zeroed */
void *try_allocate(size_t count, size_t size); /* the same, but NULL if memory is short */
void *reallocate(void *block, size_t count, size_t size);
void *duplicate(const void *block, size_t count, size_t size);
char *duplicate_text(const char *text);

/* The handler ends the process or the thread's work. If it returns, or there is none, the process
 * aborts. */
void on_out_of_memory(void (*handler)(size_t bytes));
/* Calls it, for memory that was sought elsewhere. */
__attribute__((noreturn)) void out_of_memory(size_t bytes);

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
