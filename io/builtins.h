/* Functions that need no file: adder:N, multiplier:N, parity:N and majority:N. */
#pragma once
#include "core/circuit.h"

/* Whether `source` is meant as a built-in, even if mistyped. */
bool names_builtin(const char *source);
/* Gives the textbook circuit. */
bool builtin_build(struct circuit *circuit, const char *source, struct error *err);
