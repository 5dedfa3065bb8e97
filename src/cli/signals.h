/* Turns signals into requests to the process's one run or batch. */
#pragma once

struct deadline;
struct run;

/* Until there is a run, SIGUSR1 and SIGUSR2 wait for it. */
void signals_hold(void);
/* With NULL, the signals that are caught do nothing. */
void signals_forward_to(struct run *run);
/* For a batch, which has nothing to save: a request to stop ends this deadline. Takes NULL. */
void signals_hasten(struct deadline *deadline);
/* SIGINT, SIGTERM and SIGHUP too. Not before the search starts: until then there is nothing to
 * keep, and reading may block. */
void signals_catch_interrupts(void);
