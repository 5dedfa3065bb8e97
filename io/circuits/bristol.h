/* Bristol Fashion, in which libraries for multi-party computation take their circuits. */
#pragma once
#include "io/codec.h"

bool looks_like_bristol(const struct text *text);
format_reader read_bristol; /* also the older Bristol Format */
circuit_writer write_bristol;
