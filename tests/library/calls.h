/* Shorthand for the tests of the library. */
#pragma once
#include <evogate.h>

/* `specs` are separated by blanks, and so are the names and values of `options`, which come after
 * those for a small search on the CPU. NULL if a call fails. */
evogate *search_for(const char *specs, const char *options, struct evogate_error *error);
