/* Partial truth tables over a list of slots, and the cells that fit them. */
#pragma once
#include "kernels/cells/support.h"

/* The entries that must be 0, and 1, repeated to fill the word. */
struct entries {
    uint64_t zeros, ones;
    slot_list slots;
};

/* The entries in which one of the six inputs is 1. */
HOT_FN uint64_t input_entries(uint32_t input)
{
    const uint64_t low = (uint32_t)(0xf0ccaaU >> 8 * (input % 3)) & 255;
    const uint64_t high = input == 3   ? 0xff00ff00ff00ff00U
                          : input == 4 ? 0xffff0000ffff0000U
                                       : 0xffffffff00000000U;
    return input < 3 ? low * 0x0101010101010101U : high;
}

HOT_FN uint64_t flip_input(uint64_t table, uint32_t input)
{
    const uint64_t high = input_entries(input);
    return (table & high) >> (1u << input) | (table & ~high) << (1u << input);
}

HOT_FN uint64_t fix_input(uint64_t table, uint32_t input, bool value)
{
    return choose_rows(input_entries(input) ^ spread64(value), table, flip_input(table, input));
}

HOT_FN uint64_t repeat_entries(uint64_t table, uint32_t inputs)
{
    NO_UNROLL
    for (; inputs < MAX_CELL_INPUTS; inputs++)
        table = fix_input(table, inputs, false);
    return table;
}

/* A mixed class has both entries. */
LANE_FN struct entries read_entries(const struct visit *visit, const struct support *support)
{
    const uint32_t inputs = list_length(support->slots), classes = 1u << inputs;
    struct entries entries = {0, 0, support->slots};
    EACH_CHUNK (cube, 0, classes) {
        struct witness found = {0, 0, 0, 0, 0};
        if (cube < classes)
            found = find_witness(visit, support, support->slots, cube, 0, support->num_mixed);
        entries.zeros |= (uint64_t)lanes_ballot(found.zeros != 0) << (cube - lane());
        entries.ones |= (uint64_t)lanes_ballot(found.ones != 0) << (cube - lane());
    }
    entries.zeros = repeat_entries(entries.zeros, inputs);
    entries.ones = repeat_entries(entries.ones, inputs);
    return entries;
}

/* The table does not depend on `input`, which takes the part of `last`. */
HOT_FN uint64_t move_input(uint64_t table, uint32_t last, uint32_t input)
{
    return choose_rows(input_entries(input), fix_input(table, last, false),
                       fix_input(table, last, true));
}

LANE_FN void drop_needless_slots(struct entries *entries)
{
    NO_UNROLL
    for (uint32_t input = list_length(entries->slots); input-- > 0;) {
        const uint64_t zeros = entries->zeros | flip_input(entries->zeros, input);
        const uint64_t ones = entries->ones | flip_input(entries->ones, input);
        if (zeros & ones)
            continue;
        const uint32_t last = list_length(entries->slots) - 1;
        entries->zeros = move_input(zeros, last, input);
        entries->ones = move_input(ones, last, input);
        entries->slots = list_without(entries->slots, input);
    }
}

/* Its free entries are all 0, all 1, or random. */
LANE_FN uint32_t build_lut(struct visit *visit, const struct entries *entries)
{
    const uint32_t filling = draw_below(&visit->stream, 3);
    const uint64_t free = filling < 2 ? spread64(filling) : draw64(&visit->stream);
    struct packed_cell cell = visit->rules->inverter;
    cell.function =
        repeat_entries(entries->ones | (free & ~entries->zeros), list_length(entries->slots));
    cell.operands = entries->slots;
    cell.cost = lut_cost(visit->rules, cell.operands);
    return place_cell(visit, cell);
}

HOT_FN bool is_inverter(const struct visit *visit, uint32_t slot)
{
    return slot >= visit->first_cell &&
           visit->cells[slot].delay_and_type == visit->rules->inverter.delay_and_type &&
           visit->cells[slot].function == visit->rules->inverter.function;
}

/* A cell of the rules, whose operands count from 1 among `slots`. */
HOT_FN struct packed_cell wired_to(struct packed_cell cell, slot_list slots)
{
    NO_UNROLL
    for (uint32_t pin = 0; pin < list_length(cell.operands); pin++) {
        const uint32_t input = list_item(cell.operands, pin);
        cell.operands = list_replacing(cell.operands, pin, input ? list_item(slots, input - 1) : 0);
    }
    return cell;
}

/* For each slot, a divisor that is its complement by construction, or NO_CANDIDATE. */
LANE_FN slot_list find_complements(const struct visit *visit, slot_list slots)
{
    slot_list complements = 0;
    NO_UNROLL
    for (uint32_t place = 0; place < list_length(slots); place++) {
        const uint32_t slot = list_item(slots, place);
        const slot_list wanted = wired_to(visit->rules->inverter, list_with(0, slot)).operands;
        uint32_t found = NO_CANDIDATE;
        EACH_LANE (i, visit->num_divisors)
            if (is_inverter(visit, visit->divisors[i]) &&
                visit->cells[visit->divisors[i]].operands == wanted)
                found = greater(found, visit->divisors[i]);
        const uint32_t source = list_item(visit->cells[slot].operands, 0);
        const bool undoes = is_inverter(visit, slot) &&
                            visit->cells[slot].operands ==
                                wired_to(visit->rules->inverter, list_with(0, source)).operands;
        found = lanes_max(found);
        complements = list_with(complements, undoes ? source : found);
    }
    return complements;
}

/* Whether some values of its last input, which the entries lack, make the form meet them. */
HOT_FN bool can_complete(const struct form *form, const struct entries *entries)
{
    const uint64_t other = flip_input(form->function, list_length(entries->slots));
    return !(form->function & other & entries->zeros) &&
           !(~form->function & ~other & entries->ones);
}

/* When its output would arrive, were the complements that it needs all new. */
HOT_FN uint32_t form_arrival(const struct visit *visit, const struct form *form, slot_list slots)
{
    const uint32_t inverter = cell_delay(&visit->rules->inverter);
    uint32_t latest = 0;
    for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++)
        latest = greater(latest, visit->arrivals[list_item(slots, place)] +
                                     (form->inverted_inputs >> place & 1) * inverter);
    return latest + cell_delay(&form->cell) + form->inverts_output * inverter;
}

/* A cheap form that is in time, and meets the entries or, if it `is_open`, can with one more input.
 * NULL if there is none. */
LANE_FN const struct form *choose_form(struct visit *visit, const struct entries *entries,
                                       slot_list complements, uint32_t latest, bool is_open)
{
    const struct cell_rules *rules = visit->rules;
    const uint32_t inputs = list_length(entries->slots) + is_open, salt = draw(&visit->stream);
    const uint32_t first = rules->first_form[inputs];
    const uint32_t spread = 1 + (is_open ? 4 : 1) * visit->temperature;
    uint32_t lacking = 0;
    for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++)
        lacking |= (uint32_t)(list_item(complements, place) == NO_CANDIDATE) << place;
    uint64_t best = UINT64_MAX;
    EACH_LANE (i, rules->first_form[inputs + 1] - first) {
        const struct form *form = visit->forms + first + i;
        if (is_open ? !can_complete(form, entries) || form->inverted_inputs >> (inputs - 1)
                    : (form->function & entries->zeros) || (~form->function & entries->ones))
            continue;
        if (visit->due_at && form_arrival(visit, form, entries->slots) > latest)
            continue;
        const uint32_t inverters =
            count_bits(form->inverted_inputs & lacking) + form->inverts_output;
        const uint32_t cost = form->cell.cost + inverters * rules->inverter.cost +
                              (uint32_t)((uint64_t)scramble(i, salt) * spread >> 32);
        const uint64_t key = (uint64_t)cost << 32 | i;
        best = key < best ? key : best;
    }
    best = lanes_min64(best);
    return best == UINT64_MAX ? NULL : visit->forms + first + (uint32_t)best;
}

LANE_FN uint32_t build_inverter(struct visit *visit, uint32_t slot)
{
    return place_cell(visit, wired_to(visit->rules->inverter, list_with(0, slot)));
}

LANE_FN uint32_t build_form(struct visit *visit, const struct form *form, slot_list slots,
                            slot_list complements)
{
    NO_UNROLL
    for (uint32_t place = 0; place < list_length(slots); place++) {
        if (!(form->inverted_inputs >> place & 1))
            continue;
        const uint32_t known = list_item(complements, place);
        slots = list_replacing(slots, place,
                               known ? known : build_inverter(visit, list_item(slots, place)));
    }
    const uint32_t slot = place_cell(visit, wired_to(form->cell, slots));
    return form->inverts_output ? build_inverter(visit, slot) : slot;
}
