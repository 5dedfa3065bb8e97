/* Proposes one three-input LUT for the moving cell, or one with another under it. */
#pragma once
#include "kernels/cells/narrow/state.h"

/* The rows on which the low bits of `cube` are the values of two nodes. */
HOT_FN uint64_t class_rows(uint64_t x, uint64_t y, uint32_t cube)
{
    return (x ^ spread64(~cube)) & (y ^ spread64(~cube >> 1));
}

/* The care rows of a class if it is mixed, and else none. */
HOT_FN uint64_t mixed_rows(struct need need, uint64_t rows)
{
    return (rows & need.zeros) && (rows & need.ones) ? rows & (need.zeros | need.ones) : 0;
}

/* The nodes that meet the need, or its complement, in each mixed class of rows that x and y make.
 */
HOT_FN uint64_t find_finishers(const struct narrow_visit *visit, struct need need, uint64_t x,
                               uint64_t y)
{
    const uint64_t a = mixed_rows(need, ~x & ~y), b = mixed_rows(need, x & ~y);
    const uint64_t c = mixed_rows(need, ~x & y), d = mixed_rows(need, x & y);
    uint64_t set = 0;
    EACH_NODES (first, visit) {
        const node_words wrong = words_from(visit->nodes->values + first) ^ need.ones;
        set |= gather_votes((((wrong & a) == 0) | ((~wrong & a) == 0)) &
                            (((wrong & b) == 0) | ((~wrong & b) == 0)) &
                            (((wrong & c) == 0) | ((~wrong & c) == 0)) &
                            (((wrong & d) == 0) | ((~wrong & d) == 0)))
               << first;
    }
    return set;
}

HOT_FN uint32_t pairs_together(uint64_t own, struct need need, uint64_t rows)
{
    const uint32_t zeros = count_rows(own & need.zeros & rows);
    const uint32_t ones = count_rows(own & need.ones & rows);
    return zeros * ones +
           (count_rows(need.zeros & rows) - zeros) * (count_rows(need.ones & rows) - ones);
}

/* The candidate that leaves the fewest pairs of a row that needs 0 and one that needs 1 in the same
 * class, with noise. There are 1, 2 or 4 classes so far. */
HOT_FN uint32_t best_splitter(struct narrow_visit *visit, struct need need, uint64_t x, uint64_t y,
                              uint32_t classes, uint64_t candidates)
{
    const uint32_t salt = draw(&visit->stream), noise = visit->rules->noise;
    uint32_t best = UINT32_MAX;
    EACH_MEMBER (node, candidates) {
        uint32_t pairs = 1;
        for (uint32_t cube = 0; cube < classes; cube++)
            pairs += pairs_together(visit->nodes->values[node], need, class_rows(x, y, cube));
        const uint32_t lot = (((uint32_t)node * 0x9e3779b1u ^ salt) * 0x735a2d97u) >> 24;
        best = lesser(best, pairs * (1024 + (lot * noise >> 6)) * NARROW_NODES + (uint32_t)node);
    }
    return lanes_min(best) % NARROW_NODES;
}

HOT_FN uint32_t wiring_of_set(uint64_t operands)
{
    uint32_t wiring = 0;
    for (uint32_t pin = 0; pin < NARROW_PINS; pin++, operands &= operands - 1)
        wiring |= (operands ? lowest_node(operands) : 0) << 8 * pin;
    return wiring;
}

/* The operands decide the need. Drops those that it can do without. The free entries are all 0, all
 * 1, or random. Returns the operands that are left. */
LANE_FN uint64_t put_lut(struct narrow_visit *visit, uint32_t node, struct need need,
                         uint64_t operands)
{
    const uint64_t *values = visit->nodes->values;
    uint32_t wiring, zeros, ones;
    NO_UNROLL
    for (uint64_t needless = 1; needless; operands &= ~needless) {
        wiring = wiring_of_set(operands);
        zeros = ones = 0;
        EACH_CHUNK (cube, 0, 8) {
            const uint64_t rows =
                class_rows(values[wired_node(wiring, 0)], values[wired_node(wiring, 1)], cube) &
                (values[wired_node(wiring, 2)] ^ spread64(~cube >> 2));
            zeros |= lanes_ballot(cube < 8 && rows & need.zeros) << (cube - lane());
            ones |= lanes_ballot(cube < 8 && rows & need.ones) << (cube - lane());
        }
        needless = 0;
        for (uint32_t pin = 0; pin < NARROW_PINS; pin++) {
            const uint32_t apart = (zeros & ones << (1 << pin)) | (ones & zeros << (1 << pin));
            if (wired_node(wiring, pin) && !(apart & (uint32_t)input_entries(pin)))
                needless = only(wired_node(wiring, pin));
        }
    }
    const uint32_t lot = draw(&visit->stream), filling = (lot >> 16) * 3 >> 16;
    const uint32_t function = ones | ((filling < 2 ? spread(filling) : lot) & ~zeros);
    const struct narrow_cell cell = {wiring | function << 24,
                                     narrow_label(visit->rules->lut_cost, 0, count_rows(operands))};
    put_node(visit, node, cell);
    return operands;
}

/* What a LUT on x and y needs of its last input, which decides each mixed class in the polarity
 * that suits the guide, or else at random. */
HOT_FN struct need need_under_lut(struct narrow_visit *visit, struct need need, uint64_t x,
                                  uint64_t y, uint64_t guide)
{
    const uint32_t lots = draw(&visit->stream);
    uint32_t mixed = 0, inverted = 0;
    EACH_CHUNK (cube, 0, 4) {
        const uint64_t zeros = need.zeros & class_rows(x, y, cube);
        const uint64_t ones = need.ones & class_rows(x, y, cube);
        const uint32_t against = count_rows(guide & zeros) * count_rows(ones);
        const uint32_t with = count_rows(guide & ones) * count_rows(zeros);
        mixed |= lanes_ballot(cube < 4 && zeros && ones) << (cube - lane());
        inverted |= lanes_ballot(against == with ? lots >> cube & 1 : against > with)
                    << (cube - lane());
    }
    const uint64_t rows = rows_of_two(mixed, x, y), flips = rows_of_two(inverted, x, y);
    const struct need under = {rows & choose_rows(flips, need.zeros, need.ones),
                               rows & choose_rows(flips, need.ones, need.zeros)};
    return under;
}

/* The operands of a new LUT that finishes x and y, or none. Sets what it must compute. */
HOT_FN uint64_t find_inner_lut(struct narrow_visit *visit, struct need *need, uint64_t x,
                               uint64_t y, uint64_t near, uint64_t candidates)
{
    const uint64_t *values = visit->nodes->values;
    uint32_t first = 0;
    if (draw_odds(visit, visit->rules->guide_odds))
        first = near && draw_odds(visit, visit->rules->near_odds)
                    ? draw_node(visit, near)
                    : best_splitter(visit, *need, x, y, 4, candidates);
    *need = need_under_lut(visit, *need, x, y, values[first]);
    if (!first)
        first = best_splitter(visit, *need, 0, 0, 1, candidates);
    const uint32_t second =
        best_splitter(visit, *need, values[first], 0, 2, visit->divisors & ~only(first));
    const uint64_t finishers =
        find_finishers(visit, *need, values[first], values[second]) & visit->divisors;
    return finishers ? only(first) | only(second) | only(draw_node(visit, finishers)) : 0;
}

/* Keeps one or two of the moving cell's operands, or of those of one that it drops, and looks for
 * the rest. The last try keeps them all, and only fills the free entries anew. Returns how many
 * cells it has put. */
LANE_FN uint32_t propose_luts(struct narrow_visit *visit, struct need need, bool may_add_two,
                              bool is_last)
{
    const struct narrow_rules *rules = visit->rules;
    const uint64_t *values = visit->nodes->values, own = visit->nodes->operands[visit->moving];
    uint64_t operands = own, inner = 0;
    struct need under = need;
    if (!is_last) {
        const uint32_t dropped = draw_node(visit, own);
        const uint64_t kept = own & ~only(dropped), below = visit->nodes->operands[dropped];
        const uint64_t opened = draw_odds(visit, rules->open_odds) ? below : 0;
        const uint64_t candidates = visit->divisors & ~only(dropped);
        const uint32_t x = draw_node(visit, kept ? kept : opened ? opened : candidates);
        const uint64_t others = (kept | opened) & ~only(x);
        const uint32_t y = others && draw_odds(visit, rules->keep_odds)
                               ? draw_node(visit, others)
                               : best_splitter(visit, need, values[x], 0, 2, candidates & ~only(x));
        const uint64_t finishers = find_finishers(visit, need, values[x], values[y]) & candidates;
        operands = only(x) | only(y);
        if (!finishers && may_add_two)
            inner = find_inner_lut(visit, &under, values[x], values[y], (own | below) & ~operands,
                                   candidates);
        if (!finishers && !inner)
            return 0;
        operands |= only(inner ? visit->num_nodes : draw_node(visit, finishers));
    }
    const uint32_t count = inner ? 2 : 1;
    NO_UNROLL
    for (uint32_t i = 0; i < count; i++) {
        const bool is_top = i + 1 == count;
        const uint64_t left =
            put_lut(visit, visit->num_nodes + i, is_top ? need : under, is_top ? operands : inner);
        if (inner && (is_top ? !(left >> visit->num_nodes) : count_rows(left) < 2))
            return 0;
    }
    return count;
}
