#include "io/stream.h"

#include "core/clock.h"
#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STALL_SECONDS = 1, LOOK_MILLISECONDS = 20 };

/* The standard output or error if `path` is another name for it, else -1. Renaming over a file
 * that the shell opened for us would lose what else is printed there. */
static int standard_descriptor(const char *path)
{
    if (strcmp(path, "-") == 0)
        return STDOUT_FILENO;
    struct stat named, opened;
    if (stat(path, &named) != 0)
        return -1;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &opened) == 0 && opened.st_dev == named.st_dev &&
            opened.st_ino == named.st_ino)
            return descriptor;
    return -1;
}

bool path_is_stream(const char *path)
{
    struct stat status;
    return standard_descriptor(path) >= 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool stream_is_writable(const char *path)
{
    return standard_descriptor(path) >= 0 || access(path, W_OK) == 0;
}

int stream_try_open(const char *path)
{
    const int standard = standard_descriptor(path);
    if (standard >= 0) {
        fflush(standard == STDOUT_FILENO ? stdout : stderr);
        return fcntl(standard, F_DUPFD_CLOEXEC, 0);
    }
    struct stat status;
    const bool is_fifo = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    const int descriptor = open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0 && errno == ENXIO && is_fifo)
        errno = EAGAIN;
    return descriptor;
}

static bool may_wait(const struct deadline *patience, double since)
{
    if (!deadline_passed(patience) || clock_seconds() - since < STALL_SECONDS)
        return true;
    errno = ETIMEDOUT;
    return false;
}

int stream_open(const char *path, const struct deadline *patience)
{
    const double start = clock_seconds();
    int descriptor = -1;
    while ((descriptor = stream_try_open(path)) < 0 && errno == EAGAIN && may_wait(patience, start))
        poll(NULL, 0, LOOK_MILLISECONDS);
    return descriptor;
}

static bool gets_ready(int descriptor, int milliseconds)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, milliseconds) > 0;
}

bool stream_is_ready(int descriptor)
{
    return gets_ready(descriptor, 0);
}

struct patient_stream {
    int descriptor;
    const struct deadline *patience;
    bool given_up; /* for good: one wait is enough, and the reader must get no text with a gap */
};

/* A standard stream is shared with other processes, so it must stay blocking. A pipe that is ready
 * takes PIPE_BUF bytes at once all the same. */
static ssize_t write_patiently(void *cookie, const char *bytes, size_t size)
{
    struct patient_stream *stream = cookie;
    size_t done = 0;
    for (double last_taken = clock_seconds(); done < size && !stream->given_up;) {
        ssize_t written = 0;
        if (gets_ready(stream->descriptor, LOOK_MILLISECONDS))
            written = write(stream->descriptor, bytes + done, MIN(size - done, PIPE_BUF));
        if (written < 0 && errno != EAGAIN && errno != EINTR)
            return (ssize_t)done;
        if (written > 0) {
            done += (size_t)written;
            last_taken = clock_seconds();
        }
        stream->given_up = !may_wait(stream->patience, last_taken);
    }
    if (stream->given_up)
        errno = ETIMEDOUT;
    return (ssize_t)done;
}

static int close_stream(void *cookie)
{
    const int descriptor = ((struct patient_stream *)cookie)->descriptor;
    free(cookie);
    return close(descriptor);
}

FILE *stream_wrap(int descriptor, const struct deadline *patience)
{
    struct patient_stream *stream = allocate(1, sizeof *stream);
    *stream = (struct patient_stream){.descriptor = descriptor, .patience = patience};
    FILE *file = fopencookie(
        stream, "w", (cookie_io_functions_t){.write = write_patiently, .close = close_stream});
    if (!file)
        free(stream);
    return file;
}

const char *stream_error_text(int number)
{
    return number == ETIMEDOUT ? "nothing is reading it, and the run must stop"
                               : g_strerror(number);
}
