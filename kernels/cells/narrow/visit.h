/* One walker's visit to a narrow circuit. It takes and leaves the same records as any other. */
#pragma once
#include "kernels/cells/narrow/move.h"

LANE_FN void load_narrow(struct narrow_visit *visit, struct cell_record *record,
                         const uint64_t *rows)
{
    struct narrow_arena *arena = visit->arena;
    const uint32_t inputs = visit->first_cell - 1, lut_cost = visit->rules->lut_cost;
    const struct narrow_cell none = {0, 0};
    EACH_LANE (node, NARROW_NODES)
        for (uint32_t bank = 0; bank < 2; bank++) {
            arena->banks[bank].values[node] = node && node <= inputs ? rows[node - 1] : 0;
            arena->banks[bank].operands[node] = 0;
            arena->banks[bank].cells[node] = none;
        }
    EACH_LANE (output, visit->num_outputs) {
        arena->outputs[output] = (uint8_t)record_outputs(record)[output];
        arena->counted[output] = rows[inputs + 2 * output + 1];
    }
    lanes_sync();
    NO_UNROLL
    for (uint32_t node = visit->first_cell; node < visit->num_nodes; node++) {
        struct packed_cell cell = record_cells(record)[node - visit->first_cell];
        cell.cost = lut_cost ? lut_cost : cell.cost;
        put_node(visit, node, narrowed(&cell));
        visit->cost += cell.cost;
    }
}

LANE_FN void store_narrow(const struct narrow_visit *visit, struct cell_record *record)
{
    const struct cell_record head = {visit->num_nodes - visit->first_cell, 0, visit->cost};
    EACH_LANE (i, head.cells) {
        const struct narrow_cell own = visit->nodes->cells[visit->first_cell + i];
        struct packed_cell cell = {repeat_entries(wired_function(own.wiring), narrow_pins(own)), 0,
                                   narrow_cost(own), narrow_type(own)};
        for (uint32_t pin = 0; pin < narrow_pins(own); pin++)
            cell.operands = list_with(cell.operands, wired_node(own.wiring, pin));
        record_cells(record)[i] = cell;
    }
    EACH_LANE (output, visit->num_outputs)
        ((uint32_t *)(record_cells(record) + head.cells))[output] = visit->arena->outputs[output];
    SOLO_STORE(*record, head);
}

LANE_FN void make_narrow_visit(const struct visit_launch *launch, uint32_t index, stop_signal stop,
                               struct narrow_arena *arena)
{
    const struct visit_task task = launch->tasks[index];
    struct cell_record *given = (struct cell_record *)(launch->given + task.record_at);
    struct narrow_visit visit;
    visit.rules = &launch->narrow;
    visit.arena = arena;
    visit.nodes = arena->banks;
    visit.first_cell = task.inputs + 1;
    visit.num_nodes = visit.first_cell + given->cells;
    visit.num_outputs = task.outputs;
    visit.cost = 0;
    visit.stream = task.stream;
    load_narrow(&visit, given, launch->given + task.rows_at);
    uint32_t best_cost = UINT32_MAX, temperature = 0;
    NO_UNROLL
    for (uint32_t move = 0;; move++) {
        if (visit.cost < best_cost) {
            best_cost = visit.cost;
            store_narrow(&visit, best_record(launch->results, &task));
        }
        if (move == task.moves || visit.num_nodes == visit.first_cell)
            break;
        if (move % MOVES_BETWEEN_LOOKS == 0) {
            if (is_stopped(stop))
                break;
            temperature = temperature_of_move(&task, move);
        }
        move_narrow_cell(&visit, temperature);
    }
    store_narrow(&visit, last_record(launch->results, &task));
}
