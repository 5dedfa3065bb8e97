/* One move: a resubstitution of a random cell under observability don't-cares. */
#pragma once
#include "kernels/cells/proposal.h"

static const uint32_t NEVER_DUE = UINT32_MAX / 2;

HOT_FN bool reads_marked(const struct visit *visit, slot_list operands)
{
    uint32_t marks = 0;
    for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++)
        marks |= visit->marks[list_item(operands, place)];
    return marks;
}

/* Marks and lists the cells that depend on the one at `position`. All other nodes are divisors.
 * Lanes whose cells read each other repeat until no mark is added. */
LANE_FN void part_nodes(struct visit *visit, uint32_t position)
{
    uint32_t fanout = 0, divisors = visit->first_cell - 1;
    lanes_sync();
    EACH_CHUNK (i, 0, visit->num_cells) {
        const bool is_cell = i < visit->num_cells;
        const uint32_t slot = visit->order[is_cell ? i : 0];
        bool depends = i == position;
        if (is_cell)
            visit->marks[slot] = depends;
        NO_UNROLL
        for (bool repeats = i - lane() + LANES > position + 1; repeats;) {
            lanes_sync();
            const bool turns =
                is_cell && !depends && reads_marked(visit, visit->cells[slot].operands);
            lanes_sync();
            if (turns)
                visit->marks[slot] = depends = true;
            repeats = LANES > 1 && lanes_any(turns);
        }
        fanout = append16(visit->fanout, fanout, depends && i != position, slot);
        divisors = append16(visit->divisors, divisors, is_cell && !depends, slot);
    }
    lanes_sync();
    visit->num_fanout = fanout;
    visit->num_divisors = divisors;
}

/* Sets the first goal. Leaves the fan-out with the values that it has under a flip. Returns whether
 * an output reads the cell. */
LANE_FN bool find_care_rows(const struct visit *visit, uint32_t slot)
{
    uint32_t *own = slot_halves(visit, slot);
    uint32_t *zeros = slot_halves(visit, visit->slots),
             *ones = slot_halves(visit, visit->slots + 1);
    const uint32_t halves = half_words(visit);
    EACH_WORD (w, halves) {
        WORD(own + w) = ~WORD(own + w);
        WORD(zeros + w) = WORD(slot_halves(visit, 0) + w);
    }
    simulate_cells(visit, visit->fanout, visit->num_fanout);
    bool is_output = false;
    NO_UNROLL
    for (uint32_t output = 0; output < visit->num_outputs; output++) {
        const uint32_t driver = visit->outputs[output] / 2;
        const uint32_t *wanted = (const uint32_t *)visit->wanted + (size_t)2 * output * halves;
        is_output |= driver == slot;
        if (visit->marks[driver])
            EACH_WORD (w, halves)
                WORD(zeros + w) |= (WORD(slot_halves(visit, driver) + w) ^ WORD(wanted + w)) &
                                   WORD(wanted + halves + w);
    }
    EACH_WORD (w, halves) {
        WORD(own + w) = ~WORD(own + w);
        WORD(ones + w) = WORD(zeros + w) & WORD(own + w);
        WORD(zeros + w) &= ~WORD(own + w);
    }
    lanes_sync();
    return is_output;
}

LANE_FN uint32_t find_due(const struct visit *visit, uint32_t slot)
{
    EACH_LANE (i, visit->slots)
        visit->dues[i] = NEVER_DUE;
    lanes_sync();
    NO_UNROLL
    for (uint32_t output = 0; is_leader() && output < visit->num_outputs; output++) {
        uint32_t *due = visit->dues + visit->outputs[output] / 2;
        *due = lesser(*due, visit->due_at[output]);
    }
    NO_UNROLL
    for (uint32_t i = visit->num_fanout; is_leader() && i-- > 0;) {
        const struct packed_cell *cell = visit->cells + visit->fanout[i];
        const uint32_t own = visit->dues[visit->fanout[i]];
        for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++) {
            uint32_t *due = visit->dues + list_item(cell->operands, place);
            *due = lesser(*due, own - lesser(own, cell_delay(cell)));
        }
    }
    lanes_sync();
    return visit->dues[slot];
}

LANE_FN uint32_t sum_lateness(const struct visit *visit)
{
    uint32_t sum = 0;
    EACH_LANE (output, visit->due_at ? visit->num_outputs : 0) {
        const uint32_t arrival = visit->arrivals[visit->outputs[output] / 2];
        sum +=
            lesser(arrival - lesser(arrival, visit->due_at[output]), UINT32_MAX / MAX_CELL_SLOTS);
    }
    return lanes_sum(sum);
}

LANE_FN void redirect_readers(const struct visit *visit, uint32_t slot, uint32_t literal)
{
    EACH_LANE (i, visit->num_fanout) {
        struct packed_cell *cell = visit->cells + visit->fanout[i];
        NO_UNROLL
        for (uint32_t place = 0; place < list_length(cell->operands); place++) {
            if (list_item(cell->operands, place) != slot)
                continue;
            cell->operands = list_replacing(cell->operands, place, literal / 2);
            cell->function = literal & 1 ? flip_input(cell->function, place) : cell->function;
        }
    }
    EACH_LANE (output, visit->num_outputs)
        if (visit->outputs[output] == 2 * slot)
            visit->outputs[output] = (uint16_t)literal;
    lanes_sync();
}

/* The divisors that live come first, then the new cells, and then the fan-out. The new cells are
 * those of the free list from its end up to `unused_before`. */
LANE_FN void reorder_cells(struct visit *visit, uint32_t slot, uint32_t literal,
                           uint32_t unused_before)
{
    uint32_t cells = 0, unused = visit->num_unused;
    const uint32_t count = visit->num_divisors + unused_before - unused + 1;
    if (is_leader()) {
        visit->references[literal / 2] += visit->references[slot] - 1;
        visit->references[slot] = 0;
    }
    EACH_LANE (i, unused_before - unused + 1)
        visit->divisors[visit->num_divisors + i] =
            (uint16_t)(i < unused_before - unused ? visit->unused[unused_before - 1 - i] : slot);
    lanes_sync();
    EACH_CHUNK (i, visit->first_cell - 1, count) {
        const uint32_t next = visit->divisors[lesser(i, count - 1)];
        const bool lives = visit->references[next];
        cells = append16(visit->order, cells, i < count && lives, next);
        unused = append16(visit->unused, unused, i < count && !lives, next);
    }
    EACH_LANE (i, visit->num_fanout)
        visit->order[cells + i] = visit->fanout[i];
    NO_UNROLL
    for (uint32_t i = 0; is_leader() && visit->due_at && i < visit->num_fanout; i++)
        time_cell(visit, visit->fanout[i]);
    lanes_sync();
    visit->num_cells = cells + visit->num_fanout;
    visit->num_unused = unused;
}

/* The cell's operands have been released, which freed so much. */
LANE_FN bool try_replacement(struct visit *visit, const struct wish *wish, uint32_t freed)
{
    const uint32_t unused_before = visit->num_unused, literal = propose(visit, wish);
    const slot_list top = list_with(0, literal / 2);
    if (literal != NO_PROPOSAL &&
        (!visit->due_at || visit->arrivals[literal / 2] <= wish->latest)) {
        const uint32_t added = change_references(visit, top, true);
        if (added <= wish->budget) {
            NO_UNROLL
            for (uint32_t i = unused_before; i-- > visit->num_unused;)
                simulate_cell(visit, visit->unused[i]);
            redirect_readers(visit, wish->slot, literal);
            reorder_cells(visit, wish->slot, literal, unused_before);
            visit->cost += added - freed;
            visit->lateness = sum_lateness(visit);
            return true;
        }
        change_references(visit, top, false);
    }
    visit->num_unused = unused_before;
    return false;
}

/* A late cell never gets later. Half of its moves must make it earlier, and may pay for that. */
LANE_FN void set_deadline(struct visit *visit, struct wish *wish)
{
    const uint32_t due = find_due(visit, wish->slot), arrival = visit->arrivals[wish->slot];
    const bool hurries = arrival > due && draw_share(visit, 128);
    wish->latest = hurries ? arrival - 1 : greater(due, arrival);
    wish->budget += hurries ? visit->rules->penalty : 0;
}

/* With few slots left, the circuit must not grow. Room for one proposal is always kept. */
LANE_FN void move_cell(struct visit *visit)
{
    const uint32_t position = draw_below(&visit->stream, visit->num_cells);
    const uint32_t slot = visit->order[position];
    part_nodes(visit, position);
    const bool is_output = find_care_rows(visit, slot);
    const slot_list operands = visit->cells[slot].operands;
    const uint32_t freed = visit->cells[slot].cost + change_references(visit, operands, false);
    struct wish wish = {slot, UINT32_MAX, freed + draw_slack(&visit->stream, visit->temperature),
                        visit->rules->lut_inputs && !is_output, !visit->num_fanout};
    if (visit->due_at)
        set_deadline(visit, &wish);
    if (visit->num_unused < 2 * most_new_cells(visit->rules))
        wish.budget = freed;
    bool has_moved = false;
    NO_UNROLL
    for (uint32_t left = visit->rules->tries;
         left && !has_moved && visit->num_unused >= most_new_cells(visit->rules); left--)
        has_moved = try_replacement(visit, &wish, freed);
    if (!has_moved)
        change_references(visit, operands, true);
    simulate_cells(visit, visit->fanout, visit->num_fanout);
    lanes_sync();
}
