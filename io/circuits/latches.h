/* The plain flip-flops and latches that every format has some of. A frame holds them as Yosys's
 * cells, with pins D and Q. */
#pragma once
#include "io/frame.h"

struct latch_kind {
    const char *type;
    const char *word;  /* in BLIF's .latch; NULL where there is no clock */
    const char *clock; /* the pin */
    bool in_yosys;
};

/* NULL gives the kind with no clock of its own, and an unknown word gives NULL. */
const struct latch_kind *latch_kind_named(const char *word);

/* One with no clock of its own. Its pins D and Q are to follow. */
void frame_add_latch(struct frame *frame);

struct latch {
    const struct latch_kind *kind; /* NULL if the cell is anything else */
    uint32_t data, clock;          /* outputs of the circuit; the clock may be NO_PORT */
    uint32_t state;                /* an input */
};

struct latch latch_of_cell(const struct frame *frame, const struct frame_cell *cell);

/* For a format whose flip-flops all share a clock that it does not name. If this passes, cell k
 * drives the k-th input past the real ones. */
bool latches_need_no_clock(const struct frame *frame, const char *format, struct error *err);
