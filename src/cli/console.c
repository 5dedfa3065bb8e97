#include "cli/console.h"

#include "io/stream.h"

#include <errno.h>
#include <unistd.h>

/* Not the run's own, because the last messages come after the run has gone. */
static struct deadline patience = NO_DEADLINE;

static void guard(FILE **stream, int descriptor, int buffering)
{
    FILE *guarded = stream_wrap(descriptor, &patience);
    if (!guarded)
        return;
    fflush(*stream);
    setvbuf(guarded, NULL, buffering, BUFSIZ);
    *stream = guarded;
}

void console_guard(void)
{
    guard(&stdout, STDOUT_FILENO, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF);
    guard(&stderr, STDERR_FILENO, _IONBF);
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
