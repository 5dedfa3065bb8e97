/* What a series is to do: the options of its runs, and a name for each specification's file. */
#pragma once
#include "core/warning.h"
#include "run/options.h"
#include "run/spec.h"

#include <glib.h>

struct plan {
    struct options options; /* with no output */
    const char *folder;     /* or NULL */
    const char *extension;  /* up to a blank */
    GChecksum *settings;    /* of all that a circuit depends on, but for its specification */
};

/* Refuses options that suit one run only, and specifications whose files would clash. Gives the
 * warnings about the library, once for all. Free the plan whatever the outcome. */
bool plan_make(struct plan *plan, const struct options *options, const struct spec *specs,
               size_t count, struct warner warner, struct error *err);
void plan_free(struct plan *plan);

/* The caller frees these two. "dir/a.pla" has the name "a", and "adder:2" has "adder-2". */
char *plan_name(const char *spec);
char *plan_path(const struct plan *plan, const char *spec); /* NULL without a folder */

/* A fingerprint covers the settings, the specification and the circuit's file, so a run is repeated
 * if any has changed. The first is for before the run. The second frees the sum; free its result.
 */
GChecksum *fingerprint_begin(const struct plan *plan, const struct spec *spec);
char *fingerprint_end(GChecksum *sum, const char *circuit_path);
