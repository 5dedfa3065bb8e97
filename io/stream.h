/* Writes to a pipe, a device or a standard stream, whose reader may be absent or stalled. A writer
 * waits for it until the deadline `patience` has passed and the reader has taken nothing for a
 * second. It then fails with ETIMEDOUT. With NULL it waits for ever. */
#pragma once
#include "core/deadline.h"

#include <stdio.h>

/* Anything but a plain file or a folder; also "-", and any name of the standard output or error. */
bool path_is_stream(const char *path);
/* Fails with errno. Opens nothing, because that would end a FIFO reader's input. */
bool stream_is_writable(const char *path);

/* These two return a descriptor, or -1 with errno set. The first does not wait, and gives EAGAIN
 * for a FIFO that has no reader yet. */
int stream_try_open(const char *path);
int stream_open(const char *path, const struct deadline *patience);

/* Whether a short line would be written, or fail, without a wait. */
bool stream_is_ready(int descriptor);
/* As fdopen. `patience` must outlive the result. */
FILE *stream_wrap(int descriptor, const struct deadline *patience);

/* g_strerror, with plainer words for a reader that was given up on. */
const char *stream_error_text(int number);
