/* One epoch of annealing for each of some mapped circuits. */
#pragma once
#include "cells/patterns.h"
#include "cells/studio.h"

struct step {
    const struct network *network;
    uint32_t first_temperature, last_temperature;
    bool is_narrow;
    struct network last, best; /* if the step is done; the second may be zeroed */
};

/* These are collective. The first needs circuits that fit a visit on the studio's rows. */
enum outcome advance_whole(const struct studio *studio, struct step *steps, uint32_t count,
                           struct sitting *sitting, struct error *err);
/* One pass of windows, whose results are proved. */
enum outcome advance_by_windows(const struct studio *studio, struct step *steps, uint32_t count,
                                struct sitting *sitting, struct error *err);
/* Short visits on the patterns, by the host, each of which is kept only if SAT proves it. The
 * circuits fit the host's visits. If it is done, the patterns have learned what refuted the others.
 */
enum outcome advance_on_patterns(const struct studio *studio, struct step *steps, uint32_t count,
                                 struct patterns *patterns, struct sitting *sitting,
                                 struct error *err);
