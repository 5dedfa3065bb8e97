/* What the options mean to the rest of the program. */
#pragma once
#include "core/goal.h"
#include "io/checkpoint/checkpoint.h"
#include "io/formats.h"
#include "run/options.h"
#include "search/settings.h"

/* From --gates, --cost, --max-depth, --max-error, --bit-order and --signed. --max-depth input
 * is left for the caller, who knows that input. */
bool goal_from_options(struct goal *goal, const struct options *options, struct error *err);

/* With one level. `islands` and `population` are 0 unless they were given. */
bool search_settings_from_options(struct search_settings *settings, const struct options *options,
                                  struct error *err);

/* Sets the fixed options that a run stored, but for --tune, whose names may since have changed. */
bool options_from_checkpoint(struct options *options, const struct checkpoint *run,
                             struct error *err);

/* For the operand that --format describes. */
struct read_options reading_from_options(const struct options *options, struct warner warner);
/* The same, where a bound on the error rate lets listed rows contradict each other. */
struct read_options reading_for_goal(const struct options *options, const struct goal *goal,
                                     struct warner warner);
struct write_options writing_from_options(const struct options *options, const char *provenance);
