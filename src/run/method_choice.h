/* Whether a run searches on the table of its specification, on its netlist, or on its linear map.
 */
#pragma once
#include "core/goal.h"
#include "io/checkpoint/checkpoint.h"
#include "io/design.h"
#include "run/options.h"

struct method_inputs {
    const struct design *spec;
    const struct circuit *from; /* with its ports matched; or NULL */
    const struct gate_set *gates;
};

/* Notes the choice in the record, which the run goes on from if it `resumes`. Refuses a method that
 * the design, the options or that record rule out. Leaves --method as the command that repeats the
 * run needs it. */
bool method_choose(struct options *options, const struct method_inputs *inputs, bool resumes,
                   struct checkpoint *record, struct error *err);
