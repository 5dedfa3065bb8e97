/* Reads an operand that may be a table, a circuit, a built-in or a checkpoint. */
#pragma once
#include "cli/options.h"
#include "core/goal.h"
#include "io/formats.h"

/* Reads as the options say; a bound on the error rate lets listed rows contradict each other. */
bool source_read(struct design *design, const char *source, const struct options *options,
                 const struct goal *goal, struct error *err);
/* By its extension alone, as --format describes another operand. Refuses a mere table. */
bool source_read_circuit(struct design *design, const char *source, struct error *err);
