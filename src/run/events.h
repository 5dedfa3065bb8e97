/* What a run tells its caller while it works, and what the caller can ask of it meanwhile. */
#pragma once
#include "core/warning.h"

#include <stddef.h>

/* Every rank hears RUN_SET_UP. Only rank 0 hears the others. */
enum run_event_kind {
    RUN_WARNING,  /* has text */
    RUN_SET_UP,   /* the input is read and the devices are chosen; the starts come next */
    RUN_PROGRESS, /* the starts are built, or an epoch is done */
    RUN_STOPPING, /* the search is over; the last writes come next */
    RUN_OUTPUT,   /* has text: what is meant for a file named "-" */
    RUN_RESULT    /* all is written, and the facts are final; absent if the search itself failed */
};

struct run_event {
    enum run_event_kind kind;
    const char *text;
    size_t size; /* a circuit's text may hold any byte */
};

/* `hear` is called on the thread that steps the run, and may use run_ask, run_best and run_facts.
 * If it returns false, RUN_OUTPUT has failed with errno; any other event interrupts the run. */
struct run_listener {
    bool (*hear)(const struct run_event *event, void *context);
    void *context;
};

/* A stop leaves the run unfinished, so that its checkpoint goes on. Its reason is "interrupt" or
 * "signal". A save is made after the epoch under way. */
enum run_request { RUN_ASK_INTERRUPT, RUN_ASK_STOP, RUN_ASK_SAVE, NUM_RUN_REQUESTS };

/* For the run's parts. The listener must outlive the warner. */
struct warner listener_warner(struct run_listener *listener);
bool listener_output(const struct run_listener *listener, const char *text, size_t size,
                     struct error *err);
