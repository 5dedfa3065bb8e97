/* Which of a file's models or modules is the design. */
#pragma once
#include "io/circuits/hierarchy.h"
#include "io/codec.h"

/* After linking. `first_leads` if the format lets the order decide. NULL on failure. */
struct module *choose_top(const struct hierarchy *hierarchy, bool first_leads,
                          const struct text *text, const struct read_options *options,
                          struct error *err);
