/* Whether the process is close to a limit on its memory. A search stops short of it, because GLib,
 * json-c and OpenMP cannot all survive a refusal, and no process survives the kernel's. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* `resident_limit` is the machine's or the container's memory. `threads` may yet need their stacks.
 * Allocates nothing. */
bool memory_is_low(size_t resident_limit, unsigned threads);
/* For a text of this size. A reader cannot be stopped, and what it holds cannot be reclaimed. */
bool memory_suffices_to_parse(size_t size);
