/* One walker's visit to a mapped circuit: so many moves, while it cools. */
#pragma once
#include "kernels/cells/move.h"

LANE_FN void place_visit(struct visit *visit, const struct visit_launch *launch,
                         const struct visit_task *task, uint64_t *arena)
{
    const struct visit_layout layout = visit_layout(task, launch->rules->most_inputs);
    const size_t slots = task->slots;
    visit->rules = launch->rules;
    visit->forms = launch->forms;
    visit->wanted = launch->given + task->rows_at + (size_t)task->inputs * task->words;
    visit->first_cell = task->inputs + 1;
    visit->due_at = task->times_at
                        ? (const uint32_t *)(launch->given + task->times_at) + visit->first_cell
                        : NULL;
    visit->slots = task->slots;
    visit->words = task->words;
    visit->stride = layout.stride;
    visit->num_outputs = task->outputs;
    visit->witness_room = layout.witnesses;
    visit->stream = task->stream;
    visit->values = arena;
    visit->cells = (struct packed_cell *)(arena + layout.cells);
    visit->witnesses = (struct witness *)(arena + layout.classes);
    visit->arrivals = (uint32_t *)(arena + layout.times);
    visit->dues = visit->arrivals + slots;
    visit->references = (uint16_t *)(arena + layout.lists);
    visit->marks = visit->references + slots;
    visit->order = visit->marks + slots;
    visit->unused = visit->order + slots;
    visit->fanout = visit->unused + slots;
    visit->divisors = visit->fanout + slots;
    visit->stack = visit->divisors + slots;
    visit->outputs = (uint16_t *)(arena + layout.outputs);
}

/* The record has no dead cell. */
LANE_FN void load_cells(struct visit *visit, struct cell_record *record, const uint64_t *inputs)
{
    const uint32_t first = visit->first_cell, end = first + record->cells;
    const struct packed_cell none = {0, 0, 0, 0};
    visit->num_cells = record->cells;
    visit->num_unused = visit->slots - end;
    EACH_LANE (slot, visit->slots) {
        visit->cells[slot] =
            slot >= first && slot < end ? record_cells(record)[slot - first] : none;
        visit->arrivals[slot] = visit->due_at && slot < first ? (visit->due_at - first)[slot] : 0;
        visit->references[slot] = visit->marks[slot] = 0;
        visit->order[slot] = (uint16_t)(first + slot);
        visit->unused[slot] = (uint16_t)(end + slot);
        visit->divisors[slot] = (uint16_t)(slot + 1);
    }
    EACH_LANE (output, visit->num_outputs)
        visit->outputs[output] = (uint16_t)record_outputs(record)[output];
    NO_UNROLL
    for (uint32_t slot = 0; slot < first; slot++)
        EACH_LANE (w, visit->words)
            slot_column(visit, slot)[w] = slot ? inputs[(slot - 1) * visit->words + w] : 0;
    lanes_sync();
    simulate_cells(visit, visit->order, visit->num_cells);
    NO_UNROLL
    for (uint32_t slot = first; is_leader() && slot < end; slot++)
        time_cell(visit, slot);
    visit->cost = 0;
    NO_UNROLL
    for (uint32_t output = 0; output < visit->num_outputs; output++)
        visit->cost += change_references(visit, list_with(0, visit->outputs[output] / 2), true);
    visit->lateness = sum_lateness(visit);
}

HOT_FN uint64_t visit_rank(const struct visit *visit)
{
    return (uint64_t)visit->lateness << 32 |
           (visit->rules->lut_inputs ? visit->num_cells : visit->cost);
}

LANE_FN void store_cells(const struct visit *visit, struct cell_record *record)
{
    uint16_t *node_of = visit->stack;
    EACH_LANE (node, visit->first_cell + visit->num_cells)
        node_of[node < visit->first_cell ? node : visit->order[node - visit->first_cell]] =
            (uint16_t)node;
    lanes_sync();
    EACH_LANE (i, visit->num_cells) {
        struct packed_cell cell = visit->cells[visit->order[i]];
        for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++)
            cell.operands =
                list_replacing(cell.operands, place, node_of[list_item(cell.operands, place)]);
        record_cells(record)[i] = cell;
    }
    uint32_t *outputs = (uint32_t *)(record_cells(record) + visit->num_cells);
    EACH_LANE (output, visit->num_outputs)
        outputs[output] = 2u * node_of[visit->outputs[output] / 2] + visit->outputs[output] % 2;
    const struct cell_record head = {visit->num_cells, 0, visit_rank(visit)};
    SOLO_STORE(*record, head);
}

/* The best circuit is the least late, and of those the cheapest. */
LANE_FN void make_visit(const struct visit_launch *launch, uint32_t index, stop_signal stop,
                        uint64_t *arena)
{
    const struct visit_task task = launch->tasks[index];
    struct visit visit;
    place_visit(&visit, launch, &task, arena);
    load_cells(&visit, (struct cell_record *)(launch->given + task.record_at),
               launch->given + task.rows_at);
    uint64_t best_rank = UINT64_MAX;
    NO_UNROLL
    for (uint32_t move = 0;; move++) {
        if (visit_rank(&visit) < best_rank) {
            best_rank = visit_rank(&visit);
            store_cells(&visit, best_record(launch->results, &task));
        }
        if (move == task.moves || !visit.num_cells ||
            (move % MOVES_BETWEEN_LOOKS == 0 && is_stopped(stop)))
            break;
        visit.temperature = temperature_of_move(&task, move);
        move_cell(&visit);
    }
    store_cells(&visit, last_record(launch->results, &task));
}
