/* The commands, and what main promises them: the options and the number of operands are checked,
 * SIGPIPE and SIGXFSZ are ignored, MPI is not started, and stdout is flushed and checked after. */
#pragma once
#include "run/options.h"

enum exit_status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, /* also: verify found a difference */
    STATUS_BAD_INPUT = 2,
    STATUS_UNDECIDED = 3, /* verify could neither prove nor refute */
    STATUS_RUN_AGAIN = 75 /* saved and stopped early */
};

enum { MAX_EXAMPLES = 10 }; /* an empty one ends the list */

struct example {
    const char *purpose, *arguments;
};

/* After STATUS_FAILED or STATUS_BAD_INPUT main prints the error's message, which starts out empty.
 * A rank that leaves the telling to another empties it again. */
typedef enum exit_status command_function(const struct options *options, struct error *err);

struct command {
    const char *name;
    const char *operands[MAX_OPERANDS]; /* their names; all are required */
    const char *summary, *description;
    struct example examples[MAX_EXAMPLES];
    command_function *execute;
};

extern const struct command command_table[NUM_COMMANDS];

command_function command_run, command_batch, command_verify, command_convert, command_info,
    command_devices, command_report;

static inline enum exit_status exit_status_of(const struct error *err)
{
    return err->kind == ERROR_INPUT ? STATUS_BAD_INPUT : STATUS_FAILED;
}
