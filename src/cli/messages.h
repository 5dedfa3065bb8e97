/* The form of what evogate says on stderr. */
#pragma once
#include "core/error.h"

/* For main, and for a rank that must abort the job and so cannot return there. */
void report_error(const struct error *err);
void print_warning(const char *message);

/* Makes each control character a '_', in place, so that a name from a file can neither break a line
 * nor steer the terminal. Returns `text`. */
char *without_controls(char *text);
