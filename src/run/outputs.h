/* Keeps the files of -o and --pareto up to date, each circuit only after it is verified. */
#pragma once
#include "core/deadline.h"
#include "run/events.h"
#include "run/failure.h"
#include "run/options.h"
#include "run/verifying.h"

struct outputs {
    const struct options *options;
    struct verifier *verifier;           /* and its record's champions */
    const struct run_listener *listener; /* gets the circuit for "-" */
    const struct deadline *patience;     /* with the readers of streams */
    bool best_unwritten, front_unwritten;
    bool best_is_safe;  /* some output has it */
    double least_pause; /* between two writes */
    double next_write, longest_write;
};

/* `levels` has a bit for each champion that has changed. */
void outputs_outdate(struct outputs *outputs, unsigned levels);
/* Replaces the outdated files, though never so often as to slow the search, unless it is the `last`
 * time. One that cannot be written does not hold up the others. */
void outputs_write(struct outputs *outputs, bool last, struct failure *failure);
/* A stream cannot take back what it was given, so it gets the last circuit only, from here. */
void outputs_send(struct outputs *outputs, struct failure *failure);
