/* The moment at which long steps are abandoned. During one it only comes nearer, so an inner loop
 * that sees it pass can just return: the outermost step sees it too, and drops the rest. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct deadline {
    int64_t nanoseconds;          /* of clock_seconds; read and written atomically */
    const struct deadline *outer; /* whose passing counts too, as a batch's for its runs; or NULL */
};

#define NO_DEADLINE                                                                                \
    {                                                                                              \
        INT64_MAX, NULL                                                                            \
    }

/* Of a step that can be stopped. Only a failure leaves an error. */
enum outcome { OUTCOME_FAILED, OUTCOME_STOPPED, OUTCOME_DONE };

/* Brings it forward to `moment`, unless it is sooner already. Safe in a signal handler, and from
 * any thread. */
void deadline_hasten(struct deadline *deadline, double moment);
/* For its owner, between two steps: takes it back to NO_DEADLINE. */
void deadline_lift(struct deadline *deadline);
double deadline_moment(const struct deadline *deadline);
/* Reads the clock, so call it every few microseconds at most. NULL never passes. */
bool deadline_passed(const struct deadline *deadline);
