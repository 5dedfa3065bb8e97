/* Finds something to take a cell's place: another node, one cell, or a cell with a new one under
 * it. A result is a literal, and new cells are placed but not yet simulated. */
#pragma once
#include "kernels/cells/entries.h"

enum { RESIZE_ODDS = 32 };

struct wish {
    uint32_t slot; /* of the moving cell */
    uint32_t latest;
    uint32_t budget;       /* what new and revived cells may cost */
    bool takes_complement; /* its readers can absorb an inversion */
    bool takes_constant;
};

HOT_FN struct support open_support(const struct visit *visit, uint32_t goal)
{
    const struct support support = {slot_column(visit, visit->slots + 2 * goal),
                                    slot_column(visit, visit->slots + 2 * goal + 1),
                                    0,
                                    visit->witnesses,
                                    visit->witnesses + visit->witness_room,
                                    0};
    return support;
}

/* Some of the cell's operands, of which one may be opened into its own. Shuns one that it drops. */
LANE_FN slot_list keep_operands(struct visit *visit, uint32_t slot, uint32_t most,
                                struct taste *taste)
{
    const struct cell_rules *rules = visit->rules;
    const slot_list operands = visit->cells[slot].operands;
    const uint32_t count = list_length(operands), first = draw_below(&visit->stream, count);
    const uint32_t dropped = list_item(operands, first);
    const bool opens = draw_share(visit, rules->open_odds) && dropped >= visit->first_cell;
    const slot_list opened = opens ? visit->cells[dropped].operands : 0;
    const uint32_t drop_odds = draw_below(&visit->stream, 2 * rules->drop_odds);
    slot_list kept = 0;
    NO_UNROLL
    for (uint32_t i = 1; i < count + list_length(opened); i++) {
        const uint32_t place = first + i < count ? first + i : first + i - count;
        const uint32_t offered =
            i < count ? list_item(operands, place) : list_item(opened, i - count);
        if (list_length(kept) < most && !list_has(kept, offered) && offered && offered != dropped &&
            visit->arrivals[offered] <= taste->latest && !draw_share(visit, drop_odds))
            kept = list_with(kept, offered);
    }
    /* The same operands may suit another cell of a library. */
    taste->shunned = rules->lut_inputs || !draw_share(visit, RESIZE_ODDS) ? dropped : 0;
    return kept;
}

/* The support is finished. */
LANE_FN uint32_t realise(struct visit *visit, const struct support *support, uint32_t latest,
                         bool takes_complement, bool takes_constant)
{
    struct entries entries = read_entries(visit, support);
    drop_needless_slots(&entries);
    const uint32_t inputs = list_length(entries.slots), is_inverted = entries.ones & 1;
    if (!inputs)
        return takes_constant ? is_inverted : (uint32_t)NO_PROPOSAL;
    if (inputs == 1 && (!is_inverted || takes_complement))
        return 2 * list_item(entries.slots, 0) + is_inverted;
    if (visit->rules->lut_inputs)
        return 2 * build_lut(visit, &entries);
    const slot_list complements = find_complements(visit, entries.slots);
    const struct form *form = choose_form(visit, &entries, complements, latest, false);
    return form ? 2 * build_form(visit, form, entries.slots, complements) : (uint32_t)NO_PROPOSAL;
}

/* A LUT on the support and one more input, which decides each mixed class. It does so in the
 * polarity that suits the guide, or at random if there is none. */
LANE_FN uint64_t open_lut(struct visit *visit, const struct support *support,
                          const struct entries *entries, uint32_t guide)
{
    uint64_t flipped = draw64(&visit->stream);
    const uint64_t *column = slot_column(visit, guide);
    NO_UNROLL
    for (uint32_t i = 0; guide && i < support->num_mixed; i++) {
        const struct witness witness = support->mixed[i];
        const uint32_t zeros =
            count_rows(column[witness.zeros_word] & witness.zeros) * count_rows(witness.ones);
        const uint32_t ones =
            count_rows(column[witness.ones_word] & witness.ones) * count_rows(witness.zeros);
        if (zeros != ones)
            flipped = (flipped & ~((uint64_t)1 << witness.cube)) | (uint64_t)(zeros > ones)
                                                                       << witness.cube;
    }
    const uint32_t inputs = list_length(entries->slots);
    const uint64_t decided = repeat_entries(flipped, inputs) ^ input_entries(inputs);
    return choose_rows(entries->zeros & entries->ones, entries->ones, decided);
}

/* What the last input of `outer` must be, as the second goal. */
LANE_FN void aim_under(const struct visit *visit, const struct support *support, uint64_t outer)
{
    const uint32_t last = list_length(support->slots);
    NO_UNROLL
    for (uint32_t value = 0; value < 2; value++) {
        const uint64_t otherwise = fix_input(outer, last, !value);
        EACH_WORD (w, half_words(visit)) {
            const word ones = WORD(slot_halves(visit, visit->slots + 1) + w);
            WORD(slot_halves(visit, visit->slots + 2 + value) + w) =
                (WORD(slot_halves(visit, visit->slots) + w) | ones) &
                (apply_function(visit, otherwise, support->slots, w) ^ ones);
        }
    }
    lanes_sync();
}

HOT_FN uint32_t draw_width(struct visit *visit)
{
    const struct cell_rules *rules = visit->rules;
    if (rules->lut_inputs)
        return rules->lut_inputs;
    const uint32_t even = draw_below(&visit->stream, rules->most_inputs - 1);
    return 2 + lesser(even, draw_below(&visit->stream, 2 * rules->most_inputs - 2));
}

/* The support has mixed classes, and room for one more slot. */
LANE_FN uint32_t propose_two_cells(struct visit *visit, const struct support *support,
                                   struct taste taste, uint32_t latest)
{
    const struct cell_rules *rules = visit->rules;
    const struct entries entries = read_entries(visit, support);
    const uint32_t guide = draw_share(visit, rules->guide_odds)
                               ? best_divisor(visit, support, support->num_mixed, taste, false)
                               : (uint32_t)NO_CANDIDATE;
    const slot_list complements = rules->lut_inputs ? 0 : find_complements(visit, entries.slots);
    const struct form *form =
        rules->lut_inputs ? NULL : choose_form(visit, &entries, complements, latest, true);
    if (!rules->lut_inputs && !form)
        return NO_PROPOSAL;
    struct packed_cell outer = rules->inverter;
    outer.function = form ? form->function : open_lut(visit, support, &entries, guide);
    aim_under(visit, support, outer.function);
    struct support inner = open_support(visit, 1);
    latest -= lesser(latest, form ? form_arrival(visit, form, 0) : rules->least_delay);
    taste.latest = latest - lesser(latest, rules->least_delay);
    if (!find_support(visit, &inner, guide ? list_with(0, guide) : 0, draw_width(visit), taste))
        return NO_PROPOSAL;
    const uint32_t literal = realise(visit, &inner, latest, false, false);
    if (literal == NO_PROPOSAL)
        return NO_PROPOSAL;
    outer.operands = list_with(entries.slots, literal / 2);
    outer.cost = lut_cost(rules, outer.operands);
    return 2 *
           (form ? build_form(visit, form, outer.operands, complements) : place_cell(visit, outer));
}

LANE_FN uint32_t propose(struct visit *visit, const struct wish *wish)
{
    const struct cell_rules *rules = visit->rules;
    const uint32_t width = draw_width(visit);
    struct taste taste = {0, wish->latest - lesser(wish->latest, rules->least_delay),
                          draw_share(visit, rules->thrift_odds)};
    const slot_list kept = keep_operands(visit, wish->slot, width, &taste);
    struct support support = open_support(visit, 0);
    if (find_support(visit, &support, kept, width, taste)) {
        const uint32_t literal =
            realise(visit, &support, wish->latest, wish->takes_complement, wish->takes_constant);
        if (literal != NO_PROPOSAL || list_length(support.slots) < 2)
            return literal;
    }
    if (rules->lut_inputs && wish->budget < 2 * rules->inverter.cost + width * rules->pin_cost)
        return NO_PROPOSAL;
    if (list_length(support.slots) == width || !support.num_mixed) {
        const slot_list fewer =
            list_without(support.slots, draw_below(&visit->stream, list_length(support.slots)));
        adopt_slots(&support, fewer, list_mixed(visit, &support, fewer, false));
    }
    return support.num_mixed && list_length(support.slots)
               ? propose_two_cells(visit, &support, taste, wish->latest)
               : (uint32_t)NO_PROPOSAL;
}
