/* When to stop and when to save. A run stops between epochs, where rank 0 looks at the goal and the
 * clock and every rank at its requests. The deadline is the backstop for a step that overruns. */
#pragma once
#include "core/deadline.h"
#include "io/checkpoint/checkpoint.h"
#include "mpi/ranks.h"
#include "run/events.h"
#include "run/options.h"

/* Of several reasons, the first counts. */
enum stop {
    STOP_ERROR,
    STOP_TARGET,
    STOP_OPTIMAL,
    STOP_EPOCHS,
    STOP_TIME,
    STOP_STALLED,
    STOP_INTERRUPT, /* from here on the run is unfinished */
    STOP_SIGNAL,
    STOP_WALLTIME,
    STOP_NONE
};

/* With no stop condition, a run lasts this long, or until its best circuit has stood for the
 * patience and for half of the run. */
enum { DEFAULT_SECONDS = 60, DEFAULT_PATIENCE_SECONDS = 10 };
/* In a batch it makes so many epochs, since its runs share the time. */
enum { DEFAULT_BATCH_EPOCHS = 128 };

const char *stop_name(enum stop stop);
bool stop_leaves_unfinished(enum stop stop);
bool has_stop_condition(const struct options *options);
/* The seconds that are kept for last writes whose length is not known. */
double walltime_margin(double walltime);

/* Moments are clock_seconds. */
struct stopper {
    const struct options *options;
    double birth; /* --walltime counts from here */
    struct deadline deadline;
    enum stop overrun;            /* the limit that the deadline stands for */
    bool asked[NUM_RUN_REQUESTS]; /* read and written atomically */
    struct deadline asked_deadline;
    struct deadline patience; /* with the readers of streams: until a request or the walltime */
    double epoch_start, longest_epoch;
    double save_end, longest_save;
};

/* What rank 0 knows of the run. */
struct standing {
    const struct checkpoint *record;
    bool failed, exhausted;
    bool prepared;   /* the starts are built */
    bool made_epoch; /* in this process */
    double longest_write;
};

void stopper_init(struct stopper *stopper, const struct options *options);
void stopper_ask(struct stopper *stopper, enum run_request request); /* as run_ask */

/* Ends the patience in time for the walltime. stopper_arm does this too. */
void stopper_limit_patience(struct stopper *stopper, const struct standing *standing);
/* Rank 0 alone: sets the deadline for building the table. --time lets that finish, so that a
 * netlist can at least be returned. */
void stopper_arm_alone(struct stopper *stopper);
/* Collective. Sets the deadline for the next step from rank 0's limits and `standing`. */
void stopper_arm(struct stopper *stopper, struct ranks *ranks, const struct standing *standing);

struct decision {
    enum stop stop;
    bool save; /* a checkpoint is due */
};

/* Collective, after a step. If that was `dropped`, there is always a reason to stop. */
struct decision stopper_decide(struct stopper *stopper, struct ranks *ranks,
                               const struct standing *standing, bool dropped);
/* A checkpoint has just been written. */
void stopper_note_save(struct stopper *stopper, double seconds);
