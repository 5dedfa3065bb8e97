#include "cells/advance.h"

#include "core/memory.h"

#include <stdlib.h>

enum { WORDS_A_STEP = 8, MOVE_OVERHEAD = 10, NARROW_MOVE_SIZE = 20 };

/* So that epochs take about as long for any circuit. All walkers get as many, since a GPU waits for
 * the last. */
static uint32_t count_moves(const struct studio *studio, const struct network *network,
                            bool is_narrow)
{
    const struct tuning *tuning = &studio->settings.tuning;
    const uint32_t size =
        (network->num_cells + MOVE_OVERHEAD) * (1 + studio->rows.words / WORDS_A_STEP);
    return 1 + (is_narrow ? tuning->cell_work / NARROW_MOVE_SIZE : tuning->cell_work / size);
}

enum outcome advance_whole(const struct studio *studio, struct step *steps, uint32_t count,
                           struct sitting *sitting, struct error *err)
{
    uint32_t *times = all_outputs_due(steps->network, sitting->max_delay);
    struct visit_order *orders = allocate(count, sizeof *orders);
    for (uint32_t i = 0; i < count; i++)
        orders[i] =
            (struct visit_order){.network = steps[i].network,
                                 .rows = &studio->rows,
                                 .times = times,
                                 .moves = count_moves(studio, steps->network, steps[i].is_narrow),
                                 .is_narrow = steps[i].is_narrow,
                                 .first_temperature = steps[i].first_temperature,
                                 .last_temperature = steps[i].last_temperature,
                                 .stream = substream(sitting->stream, i),
                                 .last = &steps[i].last,
                                 .best = &steps[i].best};
    const enum outcome outcome = make_visits(studio, orders, count, sitting, err);
    free(orders);
    free(times);
    return outcome;
}
