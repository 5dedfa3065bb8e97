/* The form of what evogate says on stderr. */
#pragma once
#include "core/warning.h"

/* For main, and for a rank that must abort the job and so cannot return there. */
void report_error(const struct error *err);
void print_warning(const char *message);
extern const struct warner stderr_warner;

/* Makes each control character a '_', in place, so that a name from a file can neither break a line
 * nor steer the terminal. Returns `text`. */
char *without_controls(char *text);
