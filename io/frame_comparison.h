/* Whether two designs have the same cells on the same ports of their logic. */
#pragma once
#include "io/frame.h"

struct named_frame {
    const struct frame *frame; /* may be NULL */
    const char *file;
    /* Ports of the same name go together; with NULL, those at the same place. */
    const struct ports *pairing;
};

/* Compares types, pins, parameters and initial values, but not instance names, attributes or what
 * is inside a cell. Fails with a cell that only one of them has. */
bool frames_have_same_cells(struct named_frame first, struct named_frame second, struct error *err);
