/* A mapped circuit during a visit. Lanes share out the words of a column, the classes of rows and
 * the candidates. The leading lane alone counts references. */
#pragma once
#include "kernels/cells/layout.h"
#include "kernels/operators/lanes.h"

struct visit {
    const struct cell_rules *rules;
    const struct form *forms;
    const uint64_t *wanted; /* for each output, its values and the rows on which they count */
    const uint32_t *due_at; /* by output; NULL with no bound */
    uint32_t first_cell, slots, words, stride, num_outputs, witness_room;
    struct stream stream;
    uint32_t temperature, cost, lateness;

    /* By slot. A slot is a node's place, which it keeps for life. */
    uint64_t *values;
    struct packed_cell *cells;
    uint32_t *arrivals, *dues;
    uint16_t *references, *marks;

    uint16_t *order, *unused;    /* the cells, each after its operands; the slots that are free */
    uint16_t *fanout, *divisors; /* of the moving cell: those that depend on it, and all others */
    uint16_t *stack, *outputs;
    uint32_t num_cells, num_unused, num_fanout, num_divisors;
    struct witness *witnesses; /* two lists */
};

HOT_FN uint64_t *slot_column(const struct visit *visit, uint32_t slot)
{
    return visit->values + (size_t)slot * visit->stride;
}

HOT_FN uint64_t spread64(uint64_t bit)
{
    return 0 - (bit & 1);
}

HOT_FN uint64_t choose_rows(uint64_t select, uint64_t if_zero, uint64_t if_one)
{
    return (if_zero & ~select) | (if_one & select);
}

/* The same column for EACH_WORD, which goes over half_words(visit) of it. */
HOT_FN uint32_t *slot_halves(const struct visit *visit, uint32_t slot)
{
    return (uint32_t *)slot_column(visit, slot);
}

HOT_FN uint32_t half_words(const struct visit *visit)
{
    return 2 * visit->words;
}

HOT_FN word operand_word(const struct visit *visit, slot_list operands, uint32_t place, uint32_t w)
{
    return WORD(slot_halves(visit, list_item(operands, place)) + w);
}

HOT_FN word choose_word(word select, word if_zero, word if_one)
{
    return (if_zero & ~select) | (if_one & select);
}

HOT_FN word apply_two(uint32_t function, word a, word b)
{
    return choose_word(b, (~a & spread(function)) | (a & spread(function >> 1)),
                       (~a & spread(function >> 2)) | (a & spread(function >> 3)));
}

HOT_FN word apply_three(uint32_t function, word a, word b, word c)
{
    return choose_word(c, apply_two(function, a, b), apply_two(function >> 4, a, b));
}

HOT_FN word apply_function(const struct visit *visit, uint64_t function, slot_list operands,
                           uint32_t w)
{
    const uint32_t count = list_length(operands);
    const word a = operand_word(visit, operands, 0, w), b = operand_word(visit, operands, 1, w);
    if (count <= 2)
        return apply_two((uint32_t)function, a, b);
    const word c = operand_word(visit, operands, 2, w);
    word rows = apply_three((uint32_t)function, a, b, c);
    if (count == 3)
        return rows;
    const word d = operand_word(visit, operands, 3, w), e = operand_word(visit, operands, 4, w);
    const word f = operand_word(visit, operands, 5, w);
    NO_UNROLL
    for (uint32_t cube = 1; cube < 1u << (count - 3); cube++) {
        const word others = (d ^ spread(cube)) | (e ^ spread(cube >> 1)) | (f ^ spread(cube >> 2));
        rows = choose_word(others, apply_three((uint32_t)(function >> 8 * cube), a, b, c), rows);
    }
    return rows;
}

/* Each lane keeps to its own words, so cells in a row need no barrier between them. */
HOT_FN void simulate_cell(const struct visit *visit, uint32_t slot)
{
    const uint64_t function = visit->cells[slot].function;
    const slot_list operands = visit->cells[slot].operands;
    EACH_WORD (w, half_words(visit))
        WORD(slot_halves(visit, slot) + w) = apply_function(visit, function, operands, w);
}

LANE_FN void simulate_cells(const struct visit *visit, const uint16_t *slots, uint32_t count)
{
    NO_UNROLL
    for (uint32_t i = 0; i < count; i++)
        simulate_cell(visit, slots[i]);
}

/* For the leader. */
HOT_FN void time_cell(const struct visit *visit, uint32_t slot)
{
    uint32_t latest = 0;
    for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++)
        latest = greater(latest, visit->arrivals[list_item(visit->cells[slot].operands, place)]);
    visit->arrivals[slot] = latest + cell_delay(visit->cells + slot);
}

/* Adds or drops a reference to each listed slot, and in turn to the operands of the cells that come
 * alive or die by it. Returns their cost. */
LANE_FN uint32_t change_references(const struct visit *visit, slot_list list, bool add)
{
    uint32_t cost = 0;
    lanes_sync();
    NO_UNROLL
    for (uint32_t length = 0; is_leader();) {
        NO_UNROLL
        for (uint32_t place = 0; place < list_length(list); place++) {
            const uint32_t slot = list_item(list, place);
            const bool turns = add ? !visit->references[slot]++ : !--visit->references[slot];
            if (turns && slot >= visit->first_cell)
                visit->stack[length++] = (uint16_t)slot;
        }
        if (!length)
            break;
        const struct packed_cell *cell = visit->cells + visit->stack[--length];
        cost += cell->cost;
        list = cell->operands;
    }
    lanes_sync();
    return lanes_agree(cost);
}

/* Puts a cell, to which nothing refers yet, in a free slot. It has no values yet. */
LANE_FN uint32_t place_cell(struct visit *visit, struct packed_cell cell)
{
    const uint32_t slot = visit->unused[--visit->num_unused];
    lanes_sync();
    if (is_leader()) {
        visit->cells[slot] = cell;
        time_cell(visit, slot);
    }
    lanes_sync();
    return slot;
}

HOT_FN bool draw_share(struct visit *visit, uint32_t odds)
{
    return draw(&visit->stream) >> 24 < odds;
}
