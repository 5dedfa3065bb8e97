/* The whole of a run. Only run.c and beginning.c see it; each other part gets what it needs. */
#pragma once
#include "io/checkpoint/lock.h"
#include "run/facts.h"
#include "run/history.h"
#include "run/log.h"
#include "run/outputs.h"
#include "run/paths.h"

struct run {
    struct ranks *ranks;
    bool leads; /* is rank 0 */
    struct options options;
    char *spec;
    const struct run_listener *caller; /* during a step */
    struct run_listener relay;         /* to the caller */

    struct checkpoint_paths paths;
    struct checkpoint_lock *lock; /* on rank 0 */
    struct input input;
    struct search_settings settings;
    struct machine machine;
    const struct method *method;
    void *search;             /* the method's */
    struct search_view view;  /* of that search after its latest step */
    struct checkpoint record; /* the other ranks have its table or netlist, `from` and sizes */

    struct history history;
    struct run_log log;
    struct verifier verifier;
    struct outputs outputs;
    struct stopper stopper;
    struct run_facts facts;
    struct failure failure;
    struct failure undelivered; /* to a stream; a mere warning if the checkpoint will go on */

    bool has_begun;
    bool has_ended, has_failed;
    bool can_save;   /* the search is the run's own, and is sound */
    bool prepared;   /* on every rank */
    bool made_epoch; /* in this process */
    bool warned_of_unswept;
    bool is_minimal;     /* its best circuit meets the lower bound, and that is to end it */
    bool untouched;      /* is still what it resumed from; a save would only push out another */
    double search_start; /* set back by the time that was searched before */
};

void run_announce(struct run *run, enum run_event_kind kind);
/* After each step of the search that has not failed. */
void run_look(struct run *run);
void run_read_clock(struct run *run);
/* Collective. The deadline for the next step. */
const struct deadline *run_arm_deadline(struct run *run);

/* What the stopper needs of it. */
struct standing run_standing(const struct run *run);
