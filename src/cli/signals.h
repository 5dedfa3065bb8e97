/* Turns signals into requests to the process's one run. */
#pragma once

struct run;

/* Until there is a run, SIGUSR1 and SIGUSR2 wait for it. */
void signals_hold(void);
/* With NULL, the signals that are caught do nothing. */
void signals_forward_to(struct run *run);
/* SIGINT, SIGTERM and SIGHUP too. Not before the search starts: until then there is nothing to
 * keep, and reading may block. */
void signals_catch_interrupts(void);
