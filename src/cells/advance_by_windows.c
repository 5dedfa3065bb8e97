#include "cells/advance.h"

#include "cells/cell_windows.h"
#include "cells/tables.h"
#include "core/memory.h"
#include "core/truth_words.h"
#include "netlist/proof.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WINDOW_INPUTS = 12, LEAST_WINDOW_INPUTS = 5, INPUTS_SPAN = 3 };

/* A window while it is visited. */
struct errand {
    struct visit_rows rows;
    uint32_t *times;
};

/* The latest that a node will arrive after the pass, and when it is asked to. */
struct node_time {
    uint32_t promised, due;
};

struct cell_pass {
    struct cell_windows windows;
    struct errand *errands;
};

/* Each path is stretched to the bound, which shares its slack among the windows on it. A node on a
 * path that is over the bound gets no later, and is asked to be earlier. */
static struct node_time *share_slack(const struct network *network,
                                     const struct technology *technology, uint32_t max_delay,
                                     struct stream *stream)
{
    const uint32_t first = network_first_cell(network), nodes = network_nodes(network);
    uint64_t *arrivals = allocate(2 * (size_t)nodes, sizeof *arrivals), *heights = arrivals + nodes;
    for (uint32_t node = nodes; node-- > first;) {
        const struct cell *cell = network->cells + node - first;
        const uint64_t height = heights[node] + technology_delay(technology, cell->type);
        for (const uint32_t *below = cell->operands; below < cell->operands + cell->num_operands;
             below++)
            heights[*below] = height > heights[*below] ? height : heights[*below];
    }
    /* Levels come whole, so all times are rounded alike. */
    const uint32_t grain = technology_grain(technology), offset = draw_below(stream, grain);
    struct node_time *times = allocate(nodes, sizeof *times);
    for (uint32_t node = first; node < nodes; node++) {
        const struct cell *cell = network->cells + node - first;
        for (const uint32_t *below = cell->operands; below < cell->operands + cell->num_operands;
             below++)
            arrivals[node] = arrivals[*below] > arrivals[node] ? arrivals[*below] : arrivals[node];
        const uint64_t arrival = arrivals[node] += technology_delay(technology, cell->type);
        const uint64_t path = arrival + heights[node];
        const bool is_late = path > max_delay;
        const uint64_t time =
            is_late || !path ? arrival : (arrival * max_delay / path + offset) / grain * grain;
        times[node] = (struct node_time){(uint32_t)time, (uint32_t)time - (is_late && time)};
    }
    free(arrivals);
    return times;
}

static struct visit_rows tabulate(const struct network *window)
{
    const size_t words = words_for(window->num_inputs);
    uint64_t *columns =
        allocate((window->num_inputs + 2 * window->num_outputs) * words, sizeof *columns);
    fill_input_columns(columns, window->num_inputs);
    uint64_t *values = simulate_network(window, columns, words);
    uint64_t *next = columns + window->num_inputs * words;
    for (uint32_t output = 0; output < window->num_outputs; output++, next += 2 * words) {
        memcpy(next, values + window->outputs[output] / 2 * words, words * sizeof *next);
        memset(next + words, UINT8_MAX, words * sizeof *next);
    }
    free(values);
    return (struct visit_rows){(uint32_t)words, columns};
}

static uint32_t *window_times(const struct cell_window *window, const struct node_time *times)
{
    const uint32_t first = network_first_cell(&window->network);
    uint32_t *own = allocate(first + window->network.num_outputs, sizeof *own);
    for (uint32_t leaf = 0; leaf < window->network.num_inputs; leaf++)
        own[1 + leaf] = times[window->leaves[leaf]].promised;
    for (uint32_t root = 0; root < window->network.num_outputs; root++)
        own[first + root] = times[window->roots[root]].due;
    return own;
}

static struct cell_pass begin_pass(const struct studio *studio, const struct network *network,
                                   uint32_t max_delay, struct stream stream)
{
    const uint32_t most = lesser(MOST_WINDOW_INPUTS, LEAST_WINDOW_INPUTS + INPUTS_SPAN +
                                                         studio->kit.rules.most_inputs - 1);
    struct cell_pass pass = {
        cut_cell_windows(network, most - INPUTS_SPAN, most, substream(stream, 0)), NULL};
    struct node_time *times =
        max_delay ? share_slack(network, studio->kit.technology, max_delay, &stream) : NULL;
    pass.errands = allocate(pass.windows.count, sizeof *pass.errands);
#pragma omp parallel for schedule(dynamic) num_threads(studio->threads)
    for (uint32_t i = 0; i < pass.windows.count; i++) {
        pass.errands[i].rows = tabulate(&pass.windows.all[i].network);
        pass.errands[i].times = times ? window_times(pass.windows.all + i, times) : NULL;
    }
    free(times);
    return pass;
}

static bool is_proved(const struct network *window, const struct network *result,
                      const struct technology *technology)
{
    struct error malformed;
    if (!network_validate(result, technology, &malformed))
        return false;
    struct circuit before = network_gates(window), after = network_gates(result);
    const bool is_equal = window_is_proved(&before, &after);
    circuit_free(&before);
    circuit_free(&after);
    return is_equal;
}

/* False if a result is wrong. */
static bool end_pass(const struct studio *studio, struct cell_pass *pass, struct step *step)
{
    uint32_t wrong = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : wrong) num_threads(studio->threads)
    for (uint32_t i = 0; i < pass->windows.count; i++) {
        struct cell_window *window = pass->windows.all + i;
        if (window->result.outputs &&
            !is_proved(&window->network, &window->result, studio->kit.technology)) {
            network_free(&window->result);
            wrong++;
        }
        free(pass->errands[i].rows.columns);
        free(pass->errands[i].times);
    }
    step->last = stitch_cells(step->network, &pass->windows);
    cell_windows_free(&pass->windows);
    free(pass->errands);
    return !wrong;
}

static struct visit_order *order_visits(const struct studio *studio, const struct cell_pass *pass,
                                        const struct step *step, struct visit_order *next)
{
    const struct tuning *tuning = &studio->settings.tuning;
    for (uint32_t i = 0; i < pass->windows.count; i++) {
        const struct network *window = &pass->windows.all[i].network;
        struct errand *errand = pass->errands + i;
        if (visit_fits(&studio->kit, window, errand->rows.words))
            *next++ = (struct visit_order){.network = window,
                                           .rows = &errand->rows,
                                           .times = errand->times,
                                           .moves = tuning->cell_window_moves * window->num_cells,
                                           .first_temperature = step->first_temperature,
                                           .last_temperature = step->last_temperature,
                                           .best = &pass->windows.all[i].result};
    }
    return next;
}

enum outcome advance_by_windows(const struct studio *studio, struct step *steps, uint32_t count,
                                struct sitting *sitting, struct error *err)
{
    struct cell_pass *passes = allocate(count, sizeof *passes);
    size_t windows = 0;
#pragma omp parallel for if (count > 1) schedule(dynamic) reduction(+ : windows) num_threads(studio->threads)
    for (uint32_t i = 0; i < count; i++) {
        passes[i] = begin_pass(studio, steps[i].network, sitting->max_delay,
                               substream(sitting->stream, UINT32_MAX - i));
        windows += passes[i].windows.count;
    }
    struct visit_order *orders = allocate(windows, sizeof *orders), *end = orders;
    for (uint32_t i = 0; i < count; i++)
        end = order_visits(studio, passes + i, steps + i, end);
    for (struct visit_order *order = orders; order < end; order++)
        order->stream = substream(sitting->stream, (uint32_t)(order - orders));
    const enum outcome outcome =
        make_visits(studio, orders, (uint32_t)(end - orders), sitting, err);
    uint32_t wrong = 0;
#pragma omp parallel for if (count > 1) schedule(dynamic) reduction(+ : wrong) num_threads(studio->threads)
    for (uint32_t i = 0; i < count; i++)
        wrong += !end_pass(studio, passes + i, steps + i);
    free(orders);
    free(passes);
    if (!wrong)
        return outcome;
    fail(err, FAILED_PROOF);
    return OUTCOME_FAILED;
}
