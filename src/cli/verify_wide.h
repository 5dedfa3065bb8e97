/* verify, where SAT compares two circuits in place of a table. */
#pragma once
#include "cli/command.h"
#include "core/goal.h"
#include "io/design.h"

/* The specification is a circuit too wide for a table, or one of the two has cells. */
bool verify_needs_sat(const struct design *candidate, const struct design *spec);

enum exit_status verify_wide(const struct design *candidate, const struct design *spec,
                             const struct goal *goal, const struct options *options,
                             struct error *err);
