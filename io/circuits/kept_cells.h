/* From a file's modules to a design. Instances that cannot be expanded become the frame's cells. */
#pragma once
#include "io/circuits/hierarchy.h"
#include "io/codec.h"

/* After linking. Flattens `top` in place. Warns of cells whose logic the file leaves out. */
bool design_from_hierarchy(struct design *design, const struct hierarchy *hierarchy,
                           struct module *top, const struct text *text,
                           const struct read_options *options, struct error *err);
