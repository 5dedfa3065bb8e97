/* The names of a run's files. */
#pragma once
#include "run/options.h"

struct checkpoint_paths {
    char *latest, *previous; /* with links followed; NULL without --checkpoint */
};

/* Refuses what could not be written, or would overwrite another of the run's files. */
bool paths_check(const struct options *options, struct checkpoint_paths *paths, struct error *err);
void paths_free(struct checkpoint_paths *paths);
