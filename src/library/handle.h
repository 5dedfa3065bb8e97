/* The inside of an `evogate`. */
#pragma once
#include "mpi/ranks.h"
#include "run/options.h"

#include <evogate.h>
#include <glib.h>

struct evogate {
    struct options options;
    GArray *specs; /* struct spec */
    evogate_callback *callback;
    void *context;
    bool has_communicator;
    int communicator;
    bool must_stop; /* read and written atomically */
    bool is_broken; /* a change to it was given up in the middle */
};

/* Fails for one that is NULL or broken. */
bool handle_is_usable(const evogate *search, struct evogate_error *error);
/* Collective if it has a communicator. NULL on failure. */
struct ranks *handle_ranks(const evogate *search, struct error *err);
