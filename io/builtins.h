/* Functions that need no file. */
#pragma once
#include "io/design.h"

#define BUILTIN_NAMES "adder:N, multiplier:N, parity:N, majority:N, aes, des:1 to des:8 and present"

/* Whether `source` is meant as a built-in, even if mistyped. */
bool names_builtin(const char *source);
/* Gives the zeroed design an S-box's table, or else the textbook circuit. */
bool builtin_build(struct design *design, const char *source, struct error *err);
