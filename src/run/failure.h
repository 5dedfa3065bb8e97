/* The first thing that went wrong on rank 0. The run then stops in order, and saves what it can. */
#pragma once
#include "core/error.h"

struct failure {
    bool happened;
    struct error error;
};

static inline void failure_note(struct failure *failure, const struct error *err)
{
    if (!failure->happened)
        *failure = (struct failure){true, *err};
}
