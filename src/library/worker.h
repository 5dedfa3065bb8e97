/* Does a call's work on a thread of its own, while the caller's thread waits. That keeps the
 * caller's locale, signals, stack, current GPU and OpenMP threads out of it, and lets the work be
 * given up when an allocation is refused. */
#pragma once
#include "core/error.h"

#include <evogate.h>

struct work {
    bool (*perform)(void *context, struct error *err);
    /* These two may be NULL. The first is called on the caller's thread, every few milliseconds. */
    void (*watch)(void *context);
    /* For work that is given up: lets go of what others would wait for. It must assume that all
     * else is half-built, and that threads of the work may go on using the context for ever. */
    void (*abandon)(void *context);
    void *context;
};

/* `error` may be NULL, here and below. */
bool work(struct work task, struct evogate_error *error);
/* Returns false. */
bool give_error(struct evogate_error *error, enum evogate_status status, const char *message);
