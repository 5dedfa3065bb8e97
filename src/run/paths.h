/* The names of a command's files. */
#pragma once
#include "core/technology.h"
#include "core/warning.h"
#include "io/frame.h"
#include "run/options.h"

struct checkpoint_paths {
    char *latest, *previous; /* with links followed; NULL without --checkpoint */
};

/* Refuses what a run could not write, or would write over another of its files. Changes no file. */
bool paths_check(const struct options *options, struct checkpoint_paths *paths, struct error *err);
/* The latter again, once a checkpoint has added its options. Its --from is not read any more. */
bool paths_check_resumed(const struct options *options, const struct checkpoint_paths *paths,
                         struct error *err);
/* Refuses an output whose format cannot hold the design's flip-flops, cells or exact names. */
bool paths_check_frame(const struct options *options, const struct frame *frame, struct error *err);
/* Warns of each output that cannot keep the cells of the technology, which may be NULL. */
void paths_question_formats(const struct options *options, const struct technology *technology,
                            struct warner warner);
void paths_free(struct checkpoint_paths *paths);

/* Whether an -o of the run takes the place of its --from circuit. */
bool paths_replace_from(const struct options *options);

/* For a command that makes `output` from its first operand: refuses to write over a checkpoint, the
 * --config file, or that operand under another name. */
bool paths_check_output(const struct options *options, const char *output, struct error *err);
