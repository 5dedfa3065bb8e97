/* A mapped circuit during a visit. Lanes share out the words of a column, the classes of rows and
 * the candidates. The lists are kept by the leading lane alone. */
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

/* The rows of a word on which the list's slots, from `place` on, have the bits of `cube`. */
HOT_FN uint64_t cube_rows(const struct visit *visit, slot_list list, uint32_t place, uint32_t cube,
                          uint32_t w)
{
    uint64_t rows = UINT64_MAX;
    NO_UNROLL
    for (; place < list_length(list); place++, cube >>= 1)
        rows &= slot_column(visit, list_item(list, place))[w] ^ spread64(~cube);
    return rows;
}

HOT_FN uint64_t apply_three(uint32_t function, uint64_t a, uint64_t b, uint64_t c)
{
    return choose_rows(
        c,
        choose_rows(b, choose_rows(a, spread64(function), spread64(function >> 1)),
                    choose_rows(a, spread64(function >> 2), spread64(function >> 3))),
        choose_rows(b, choose_rows(a, spread64(function >> 4), spread64(function >> 5)),
                    choose_rows(a, spread64(function >> 6), spread64(function >> 7))));
}

HOT_FN uint64_t apply_function(const struct visit *visit, uint64_t function, slot_list operands,
                               uint32_t w)
{
    const uint64_t a = slot_column(visit, list_item(operands, 0))[w];
    const uint64_t b = slot_column(visit, list_item(operands, 1))[w];
    const uint64_t c = slot_column(visit, list_item(operands, 2))[w];
    if (list_length(operands) <= 3)
        return apply_three((uint32_t)function, a, b, c);
    const uint64_t d = slot_column(visit, list_item(operands, 3))[w];
    uint64_t rows = 0;
    NO_UNROLL
    for (uint32_t cube = 0; cube < 1u << (list_length(operands) - 4); cube++, function >>= 16)
        rows |= cube_rows(visit, operands, 4, cube, w) &
                choose_rows(d, apply_three((uint32_t)function, a, b, c),
                            apply_three((uint32_t)function >> 8, a, b, c));
    return rows;
}

/* Each lane keeps to its own words, so cells in a row need no barrier between them. */
HOT_FN void simulate_cell(const struct visit *visit, uint32_t slot)
{
    const uint64_t function = visit->cells[slot].function;
    const slot_list operands = visit->cells[slot].operands;
    EACH_LANE (w, visit->words)
        slot_column(visit, slot)[w] = apply_function(visit, function, operands, w);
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
