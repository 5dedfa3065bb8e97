#include "netlist/window_pass.h"

#include "core/memory.h"
#include "netlist/cutting.h"
#include "netlist/proof.h"
#include "netlist/regrouping/regrouping.h"
#include "netlist/stitching.h"

#include <stdlib.h>

enum { MOST_WALKERS = 256 /* of one window */, WINDOW_LEVELS = 4 };

/* `high` if the two are the wrong way round. */
static uint32_t draw_between(struct stream *stream, uint32_t low, uint32_t high)
{
    return high - draw_below(stream, high - lesser(low, high) + 1);
}

static struct stream next_step(struct window_pass *pass)
{
    return substream(pass->stream, draw(&pass->stream));
}

/* A choosy pass leaves the gates of small windows free, so that more large ones can form. */
static struct cutting_rules cutting_rules(struct window_pass *pass, const struct tuning *tuning)
{
    const uint32_t least =
        draw_between(&pass->stream, tuning->least_window_gates, tuning->choosy_window_gates);
    return (struct cutting_rules){.least_inputs = tuning->least_window_inputs,
                                  .most_inputs = tuning->window_inputs,
                                  .least_gates = lesser(least, 1 + pass->part->num_gates / 16),
                                  .most_gates = tuning->window_gates};
}

/* A GPU waits for the longest visit of a pass, so there all get the same work. Walkers that are to
 * spare visit the same windows. */
static struct window_order order_for(struct window_pass *pass, const struct workshop *workshop,
                                     uint32_t window)
{
    const struct tuning *tuning = &workshop->settings.tuning;
    struct piece *piece = pass->windows.all + window;
    const uint32_t count = pass->windows.count;
    const uint32_t walkers = pass->walkers / count + (window < pass->walkers % count);
    const uint32_t heat = draw_between(&pass->stream, tuning->window_coolest, tuning->window_heat);
    const bool is_crowded = is_sized_for_gpu(&workshop->settings) && walkers;
    return (struct window_order){.circuit = &piece->circuit,
                                 .times = piece_times(&pass->timing, piece, true),
                                 .walkers = lesser(MOST_WALKERS, greater(walkers, 1)),
                                 .work = is_crowded
                                             ? tuning->crowded_window_work
                                             : tuning->window_work * piece->circuit.num_gates,
                                 .temperature = heat_to_temperature(workshop, heat),
                                 .stream = substream(pass->stream, window),
                                 .result = &piece->result};
}

void window_pass_begin(struct window_pass *pass, const struct workshop *workshop)
{
    if (draw_below(&pass->stream, 256) < workshop->settings.tuning.regrouped_passes) {
        const struct circuit regrouped = regroup(pass->part, pass->bound, 0, next_step(pass));
        circuit_free(pass->part);
        *pass->part = regrouped;
    }
    const struct cutting_rules rules = cutting_rules(pass, &workshop->settings.tuning);
    pass->windows = cut_windows(pass->part, &rules, next_step(pass));
    pass->timing =
        timing_for(pass->part, pass->bound, &pass->windows, WINDOW_LEVELS, next_step(pass));
    pass->orders = allocate(pass->windows.count + 1, sizeof *pass->orders);
    for (uint32_t window = 0; window < pass->windows.count; window++) {
        const struct window_order order = pass->orders[window] = order_for(pass, workshop, window);
        pass->work += (uint64_t)order.work * order.walkers;
    }
}

bool window_pass_end(struct window_pass *pass)
{
    if (!pass->orders)
        return true;
    bool all_proved = true;
    for (uint32_t i = 0; i < pass->windows.count; i++) {
        struct piece *window = pass->windows.all + i;
        free((void *)pass->orders[i].times);
        if (!piece_has_result(window))
            continue;
        const bool is_proved = window_is_proved(&window->circuit, &window->result);
        all_proved &= is_proved;
        if (!is_proved || !result_is_on_time(&pass->timing, window))
            circuit_free(&window->result);
    }
    const struct circuit stitched = stitch(pass->part, &pass->windows, next_step(pass));
    circuit_free(pass->part);
    *pass->part = stitched;
    timing_free(&pass->timing);
    pieces_free(&pass->windows);
    free(pass->orders);
    pass->orders = NULL;
    return all_proved;
}
