#include "cli/console.h"

#include "core/memory.h"
#include "io/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Not the run's own, because the last messages come after the run has gone. */
static struct deadline patience = NO_DEADLINE;

struct guard {
    FILE **stream, *plain;
};

static struct guard guards[2];

/* On a copy of the descriptor, which goes when the guard does. */
static struct guard guard(FILE **stream, int descriptor, int buffering)
{
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    FILE *guarded = copy < 0 ? NULL : stream_wrap(copy, &patience);
    if (!guarded)
        return (struct guard){0};
    const struct guard guard = {stream, *stream};
    fflush(*stream);
    setvbuf(guarded, NULL, buffering, BUFSIZ);
    *stream = guarded;
    return guard;
}

static void remove_guards(void)
{
    for (size_t i = 0; i < COUNT_OF(guards); i++)
        if (guards[i].stream) {
            FILE *guarded = *guards[i].stream;
            *guards[i].stream = guards[i].plain;
            fclose(guarded);
        }
}

void console_guard(void)
{
    guards[0] = guard(&stdout, STDOUT_FILENO, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF);
    guards[1] = guard(&stderr, STDERR_FILENO, _IONBF);
    atexit(remove_guards);
}

void console_hurry(double moment)
{
    deadline_hasten(&patience, moment);
}

int console_flush(void)
{
    static int first_cause;
    errno = 0;
    if ((fflush(stdout) != 0 || ferror(stdout)) && !first_cause)
        first_cause = errno ? errno : EIO;
    return first_cause;
}
