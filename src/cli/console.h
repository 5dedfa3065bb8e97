/* Keeps a stalled reader of the standard output or error from holding up a run that must stop. */
#pragma once
#include "core/deadline.h"

/* From here on, stdout and stderr behave as the streams of io/stream.h. */
void console_guard(void);
/* Ends their patience at this moment of clock_seconds. Safe in a signal handler. */
void console_hurry(double moment);
/* Flushes stdout. Returns the errno of the first flush that failed, or 0 if nothing was lost. */
int console_flush(void);
