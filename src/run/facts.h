/* All that a caller may want to show of a run. It holds on rank 0, from RUN_SET_UP on. */
#pragma once
#include "core/score.h"
#include "io/checkpoint/checkpoint.h"
#include "run/input.h"
#include "run/method.h"
#include "run/stopping.h"

struct run_facts {
    const struct options *options; /* completed from the checkpoint and the hardware */
    const struct search_settings *settings;
    const struct checkpoint *record; /* the spec, the champions, the history and the effort */
    const struct input *input;
    const struct machine *machine;
    const struct deadline *patience;  /* after it, a stalled reader must not hold up the run */
    const struct search_view *search; /* NULL before the starts */

    const char *resumed_file; /* or NULL */
    uint64_t resumed_epoch;
    bool resumed_exactly; /* the search knows the saved state; if not, it takes the circuits only */
    double age;           /* in seconds, as "walltime" counts them */

    const struct score *score; /* of the best circuit, once that is verified; else NULL */
    bool best_is_written;      /* some output has it */
    enum stop stop;
    const struct error *error; /* or NULL */
    bool
        unfinished; /* there is a checkpoint's name, and the same options will go on with the run */
    bool was_cut_short;    /* by a request or a deadline from outside */
    bool needs_own_search; /* it has failed only because it cannot share its machine's batch */
    bool saved;            /* the checkpoint holds the run as it is now */

    /* Since the run was resumed. The bytes of all ranks and their mean time, from RUN_RESULT on. */
    struct traffic traffic;
    double saving_seconds;
};
