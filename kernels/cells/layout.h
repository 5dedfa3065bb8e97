/* Mapped circuits as the kernels see them. A visit anneals one of them on a set of rows. */
#pragma once
#include "core/technology.h"
#include "kernels/cells/narrow/rules.h"
#include "kernels/random.h"

enum {
    SLOT_BITS = 10,
    MAX_CELL_SLOTS = 1 << SLOT_BITS,
    NO_PROPOSAL = 2 * MAX_CELL_SLOTS, /* in place of a literal */
    MAX_VISIT_WORDS = 64,
    MAX_VISIT_ARENA_BYTES = 64 << 10, /* the shared memory that every GPU has */
    VECTOR_WORDS = 4,
    TYPE_BITS = 10,
    GOAL_COLUMNS = 4,
    VISIT_STAGES = 8,
    MOVES_BETWEEN_LOOKS = 256
};

/* Up to six slots, with their number in the top four bits. */
typedef uint64_t slot_list;

PORTABLE uint32_t list_length(slot_list list)
{
    return (uint32_t)(list >> 60);
}

/* Slot 0, the constant, past the list's end. */
PORTABLE uint32_t list_item(slot_list list, uint32_t place)
{
    return (uint32_t)(list >> SLOT_BITS * place) % MAX_CELL_SLOTS;
}

PORTABLE slot_list list_with(slot_list list, uint32_t slot)
{
    return list + ((slot_list)slot << SLOT_BITS * list_length(list)) + ((slot_list)1 << 60);
}

PORTABLE slot_list list_replacing(slot_list list, uint32_t place, uint32_t slot)
{
    return list ^ (slot_list)(list_item(list, place) ^ slot) << SLOT_BITS * place;
}

/* The last item takes the place of the one that goes. */
PORTABLE slot_list list_without(slot_list list, uint32_t place)
{
    const uint32_t last = list_length(list) - 1;
    return list_replacing(list_replacing(list, place, list_item(list, last)), last, 0) -
           ((slot_list)1 << 60);
}

PORTABLE bool list_has(slot_list list, uint32_t slot)
{
    bool has = false;
    for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++)
        has |= list_item(list, place) == slot;
    return has;
}

struct packed_cell {
    uint64_t function;
    slot_list operands;
    uint32_t cost;
    uint32_t delay_and_type;
};

PORTABLE uint32_t cell_delay(const struct packed_cell *cell)
{
    return cell->delay_and_type >> TYPE_BITS;
}

PORTABLE struct narrow_cell narrowed(const struct packed_cell *cell)
{
    struct narrow_cell own = {(uint32_t)cell->function << 24,
                              narrow_label(cell->cost, cell->delay_and_type % (1 << TYPE_BITS),
                                           list_length(cell->operands))};
    for (uint32_t pin = 0; pin < NARROW_PINS; pin++)
        own.wiring |= list_item(cell->operands, pin) << 8 * pin;
    return own;
}

/* A way to compute a function with one library cell, and inverters before and after it. */
struct form {
    uint64_t function;
    /* Its operands count from 1 among the form's inputs, and 0 is the constant. */
    struct packed_cell cell;
    uint32_t inverted_inputs, inverts_output;
};

/* What the visits of one launch have in common. */
struct cell_rules {
    uint32_t lut_inputs;                      /* or 0, and then there are forms */
    uint32_t first_form[MAX_CELL_INPUTS + 2]; /* by their number of inputs */
    uint32_t most_inputs;
    struct packed_cell inverter; /* of slot 1 */
    uint32_t least_delay;
    uint32_t penalty; /* the cost that a move may add if it makes a late cell earlier */
    uint32_t tries;
    uint32_t pin_cost, spare; /* for each operand of a LUT, which leads towards emptier ones */
    /* In 256ths. */
    uint32_t noise, drop_odds, open_odds, guide_odds, thrift_odds;
};

/* Its cells follow, each reading only earlier nodes, and then its outputs' literals. */
struct cell_record {
    uint32_t cells, spare;
    uint64_t rank; /* the outputs' summed lateness, and then the cost */
};

/* Offsets are in 64-bit words. */
struct visit_task {
    uint32_t inputs, outputs, slots, words;
    uint32_t is_narrow;
    uint32_t moves, first_temperature, last_temperature;
    struct stream stream;
    uint32_t record_at;
    uint32_t rows_at;  /* a column for each input; then each output's values and where they count */
    uint32_t times_at; /* when the constant and the inputs arrive, and the outputs are due; or 0 */
    uint32_t results_at; /* the last circuit, and then the best */
};

/* All pointers are the device's. */
struct visit_launch {
    const struct cell_rules *rules;
    const struct form *forms;
    const struct visit_task *tasks;
    uint64_t *given, *results;
    uint32_t count, num_narrow, arena_words;
    struct narrow_rules narrow;
};

PORTABLE struct packed_cell *record_cells(struct cell_record *record)
{
    return (struct packed_cell *)(record + 1);
}

PORTABLE uint32_t *record_outputs(struct cell_record *record)
{
    return (uint32_t *)(record_cells(record) + record->cells);
}

PORTABLE uint32_t cell_record_words(uint32_t cells, uint32_t outputs)
{
    return (uint32_t)(sizeof(struct cell_record) + cells * sizeof(struct packed_cell)) / 8 +
           (outputs + 1) / 2;
}

PORTABLE uint32_t result_words(const struct visit_task *task)
{
    return cell_record_words(task->slots - task->inputs - 1, task->outputs);
}

PORTABLE struct cell_record *last_record(uint64_t *results, const struct visit_task *task)
{
    return (struct cell_record *)(results + task->results_at);
}

PORTABLE struct cell_record *best_record(uint64_t *results, const struct visit_task *task)
{
    return (struct cell_record *)(results + task->results_at + result_words(task));
}

PORTABLE uint32_t temperature_of_move(const struct visit_task *task, uint32_t move)
{
    const uint32_t fall = (task->first_temperature - task->last_temperature) / VISIT_STAGES;
    return task->first_temperature - fall * (move / (task->moves / VISIT_STAGES + 1) + 1);
}

/* Rows on which a support's slots have the values of `cube`, and which it does not tell apart: some
 * that want 0, from one word, and some that want 1, from another. */
struct witness {
    uint64_t zeros, ones;
    uint16_t zeros_word, ones_word;
    uint32_t cube;
};

/* Where a visit keeps things, in 64-bit words. */
struct visit_layout {
    uint32_t stride, witnesses; /* words of a column; room of one list of witnesses */
    uint32_t cells, classes, times, lists, outputs, end;
};

enum { SLOT_LISTS = 7, SPARE_WITNESSES = 8 };

PORTABLE struct visit_layout visit_layout(const struct visit_task *task, uint32_t most_inputs)
{
    struct visit_layout layout;
    /* A CPU takes whole vectors. An odd stride spreads a word of all slots over a GPU's banks. */
    layout.stride = round_up(task->words, VECTOR_WORDS) + 1;
    layout.witnesses = (1u << most_inputs) + SPARE_WITNESSES;
    layout.cells = (task->slots + GOAL_COLUMNS) * layout.stride;
    layout.classes = layout.cells + task->slots * (uint32_t)sizeof(struct packed_cell) / 8;
    layout.times = layout.classes + 2 * layout.witnesses * (uint32_t)sizeof(struct witness) / 8;
    layout.lists = layout.times + task->slots;
    layout.outputs = layout.lists + (SLOT_LISTS * task->slots + 3) / 4;
    layout.end = layout.outputs + (task->outputs + 3) / 4;
    return layout;
}

/* Of one move: two LUTs, or two forms with all their inverters. */
PORTABLE uint32_t most_new_cells(const struct cell_rules *rules)
{
    return rules->lut_inputs ? 2 : 2 * (rules->most_inputs + 2);
}

PORTABLE uint32_t lut_cost(const struct cell_rules *rules, slot_list operands)
{
    return rules->inverter.cost + rules->pin_cost * list_length(operands);
}
