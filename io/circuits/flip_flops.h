/* Cell libraries agree on no names, but a flip-flop's is seldom in doubt. Only messages depend on
 * these guesses. */
#pragma once
#include "core/error.h"

#include <stddef.h>

bool names_flip_flop(const char *cell);
bool names_clock(const char *pin);
/* `sign` is what shows it in the file, such as ".latch" or a cell's name. Returns false. */
bool refuse_flip_flop(struct error *err, size_t line, const char *sign);
