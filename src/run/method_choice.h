/* Whether a run searches on the table of its specification, or on its netlist. */
#pragma once
#include "core/goal.h"
#include "io/checkpoint/checkpoint.h"
#include "io/design.h"
#include "run/options.h"

/* `resumed` is the record that the run goes on from, or NULL. Refuses a method that the design, the
 * options or that record rule out. Leaves --method as the command that repeats the run needs it. */
bool method_choose(struct options *options, const struct design *spec, const struct gate_set *gates,
                   const struct checkpoint *resumed, bool *is_wide, struct error *err);
