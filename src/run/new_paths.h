/* A search keeps each output's function, but may route it through an input that it does not depend
 * on, as in y = (y ^ a) ^ a. Where a cell that passes through leads from y to a, that is a loop. */
#pragma once
#include "core/circuit.h"
#include "core/warning.h"
#include "io/frame.h"

/* Warns if `after` has a path that `before` lacks, from and to cells that are no flip-flops. The
 * frame may be NULL. */
void warn_of_new_paths(const struct circuit *after, const struct circuit *before,
                       const struct frame *frame, struct warner warner);
