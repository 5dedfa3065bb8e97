/* --log: a JSON line for each milestone of the record, and one for the stop. */
#pragma once
#include "core/deadline.h"
#include "io/checkpoint/checkpoint.h"
#include "run/events.h"

#include <stdio.h>

/* All zero, it takes every call and writes nothing. It is so again after a failure. */
struct run_log {
    const char *path;
    FILE *file;
    const struct run_listener *listener; /* gets the lines if the path is "-" */
    size_t milestones_written;

    bool is_stream; /* other than "-"; it is opened once it has a reader */
    int descriptor;
    const struct deadline *patience; /* with that reader */
};

bool log_open(struct run_log *log, const char *path, const struct run_listener *listener,
              const struct deadline *patience, struct error *err);
/* The first call writes the whole history. So a resumed run's log has no gap, and no line of work
 * that was lost. What a stream's reader is not ready for is left to a later call. */
bool log_catch_up(struct run_log *log, const struct checkpoint *record, struct error *err);
/* Writes the rest and the last line, for which it waits for the reader, and closes the log. */
bool log_finish(struct run_log *log, const struct checkpoint *record, const char *stop,
                struct error *err);
void log_abandon(struct run_log *log);
