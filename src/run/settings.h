/* What the options mean to the rest of the program. */
#pragma once
#include "core/goal.h"
#include "io/checkpoint/checkpoint.h"
#include "io/formats.h"
#include "run/options.h"
#include "search/settings.h"

/* From --gates, --cost, the bounds, --bit-order and --signed. --max-depth input is left for the
 * caller, who knows that input, and so is the file of --library. Whatever the outcome, free the
 * goal; that holds for all below too. */
bool goal_from_options(struct goal *goal, const struct options *options, struct error *err);
/* Reads --library, if there is one. */
bool goal_read_library(struct goal *goal, const struct options *options, struct warner warner,
                       struct error *err);
/* Both of the above. */
bool goal_read(struct goal *goal, const struct options *options, struct warner warner,
               struct error *err);
void goal_free(struct goal *goal);

/* With one level. `islands` and `population` are 0 unless they were given. */
bool search_settings_from_options(struct search_settings *settings, const struct options *options,
                                  struct error *err);

/* Sets the fixed options that a run stored, but for --tune, whose names may since have changed. */
bool options_from_checkpoint(struct options *options, const struct checkpoint *run,
                             struct error *err);

/* For the operand that --format describes. */
struct read_options reading_from_options(const struct options *options, struct warner warner);
/* The same in the goal's technology, and where a bound on the error rate lets listed rows
 * contradict each other. */
struct read_options reading_for_goal(const struct options *options, const struct goal *goal,
                                     struct warner warner);
struct write_options writing_from_options(const struct options *options, const char *provenance);
/* Warns if the writing has a technology whose cells this file's format cannot hold. */
void warn_of_lost_cells(const char *path, const struct write_options *writing,
                        struct warner warner);
