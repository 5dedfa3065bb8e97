/* One walker's visit to a window: moves on all its rows, cooling in stages. */
#pragma once
#include "kernels/operators/mutate.h"
#include "kernels/operators/records.h"
#include "kernels/window.h"

enum { COOLING_STAGES = 16, WORK_BETWEEN_TIES = 4000 };

/* An input is a bit of the row's number. The high ones have low bits mixed in, so that no group of
 * rows leaves one of them constant. */
HOT_FN uint32_t window_input_word(uint32_t input, uint32_t w)
{
    const uint32_t mixed_in = 0x6d5ba7d9u >> 8 * (input % 4) & 255;
    const uint32_t row_bits = 1u << input | (input < GROUP_INPUTS ? 0 : mixed_in);
    return spread(count_bits(row_bits >> 5 & w)) ^ (spread(row_bits) & 0xaaaaaaaau) ^
           (spread(row_bits >> 1) & 0xccccccccu) ^ (spread(row_bits >> 2) & 0xf0f0f0f0u) ^
           (spread(row_bits >> 3) & 0xff00ff00u) ^ (spread(row_bits >> 4) & 0xffff0000u);
}

/* The circuit is its own table. */
LANE_FN void tabulate_window(struct workspace *ws)
{
    lanes_sync();
    EACH_LANE (w, ws->words) {
        ws->values[w] = 0;
        NO_UNROLL
        for (uint32_t slot = 1; slot < ws->first_gate; slot++)
            node_column(ws, slot)[w] = window_input_word(slot - 1, w);
    }
    lanes_sync();
    simulate(ws, ws->order, ws->num_gates, ws->words, NO_SLOT);
    NO_UNROLL
    for (uint32_t output = 0; output < ws->num_outputs; output++)
        EACH_WORD (w, ws->words)
            WORD(low_column(ws, output) + w) = WORD(high_column(ws, output) + w) =
                literal_word(ws, ws->outputs[output], w);
    lanes_sync();
}

/* The result is the cheapest circuit met and, of equals, a late one: that shifts the structure for
 * the windows to come. A window that begins too deep is judged with its penalties. */
LANE_FN void anneal(struct workspace *ws, const struct window_task *task, uint32_t last_temperature,
                    struct record result)
{
    const bool too_deep = circuit_price(ws) == NO_PRICE;
    const uint32_t stage_work = task->work / COOLING_STAGES;
    const uint32_t fall = task->temperature - lesser(task->temperature, last_temperature);
    uint32_t best = too_deep ? circuit_cost(ws) : circuit_price(ws);
    uint32_t kept = NO_PRICE, moves = 0, tie_from = task->work / 2;
    NO_UNROLL
    for (uint32_t stage = 1; stage <= COOLING_STAGES; stage++) {
        NO_UNROLL
        while (ws->spent < stage * stage_work && ws->num_gates) {
            moves++;
            if (!mutate(ws))
                continue;
            const uint32_t now = too_deep ? circuit_cost(ws) : circuit_price(ws);
            if (now < best || (now == best && ws->spent >= tie_from)) {
                kept = best = now;
                store_circuit(ws, result);
                tie_from = greater(tie_from, ws->spent + WORK_BETWEEN_TIES);
            }
        }
        ws->temperature = task->temperature - fall * stage / COOLING_STAGES;
    }
    SOLO_STORE(result.walker->fitness, kept);
    SOLO_STORE(result.walker->moves, moves);
}

/* The result's fitness is NO_PRICE if it has no circuit. */
LANE_FN void anneal_window(const struct window_launch *launch, uint32_t index, bool timed,
                           bool on_tensor_cores, uint32_t *arena)
{
    const struct window_task task = launch->tasks[index];
    struct window_setting setting;
    set_window(&setting, launch->rules, &task, timed);
    setting.problem.times = timed ? launch->given + task.times_at : NULL;
    const struct problem *problem = &setting.problem;
    struct workspace ws;
    ws.problem = problem;
    ws.job = &setting.job;
    ws.numeric = false;
    ws.mapped_cost = timed;
    ws.on_tensor_cores = on_tensor_cores;
    ws.stream = task.stream;
    ws.spent = ws.cost = ws.price = 0;
    workspace_place(&ws, &setting.task, arena,
                    arena + arena_layout(problem, ws.job, &setting.task, COLUMN_PADDING).bounds);
    const uint32_t room = ws.slots - ws.first_gate;
    load_circuit(&ws, record_with_room(problem, launch->given + task.circuit_at, room, 0));
    tabulate_window(&ws);
    if (timed) {
        const struct measurement measurement = measure(&ws, NO_SLOT, 0);
        ws.cost = measurement.cost;
        ws.price = measurement.price;
    }
    anneal(&ws, &task, launch->rules->last_temperature,
           record_with_room(problem, launch->results + task.result_at, room, 0));
}
