/* What the options mean to the rest of the program. */
#pragma once
#include "cli/options.h"
#include "core/goal.h"
#include "io/formats.h"

/* From --gates, --cost, --max-depth, --max-error, --bit-order and --signed. */
bool goal_from_options(struct goal *goal, const struct options *options, struct error *err);

/* For the operand that --format describes. Warnings go to stderr. */
struct read_options reading_from_options(const struct options *options);
struct write_options writing_from_options(const struct options *options, const char *provenance);
