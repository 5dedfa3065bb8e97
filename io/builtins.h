/* Functions that need no file: adder:N, multiplier:N, parity:N and majority:N. */
#pragma once
#include "io/formats.h"

/* Whether `source` is meant as a built-in, even if mistyped. */
bool names_builtin(const char *source);
/* Gives the textbook circuit, and its table unless that has too many inputs. */
bool builtin_read(struct design *design, const char *source, struct error *err);
