/* A walker's sample: its record has the rows as the table gives them, and the workspace has them as
 * loose as the goal allows. */
#pragma once
#include "kernels/operators/check.h"

/* Word `w` of a column of rows that ask for nothing. */
HOT_FN uint32_t blank_word(const struct problem *problem, uint32_t column)
{
    return column < problem->inputs ? 0 : spread(column - problem->inputs);
}

/* Writes a row of the table, or a blank for NO_ROW, over a row of the record's sample. */
LANE_FN void put_sample_row(const struct workspace *ws, uint32_t *sample, uint32_t place,
                            uint32_t row)
{
    const struct problem *problem = ws->problem;
    EACH_LANE (column, sample_columns(problem)) {
        const uint32_t bound = column - problem->inputs;
        uint32_t bits = blank_word(problem, column);
        if (row != NO_ROW && column < problem->inputs)
            bits = table_input_bits(problem, column, row / 32);
        else if (row != NO_ROW)
            bits = table_bound(problem, bound / 2, bound % 2)[row / 32];
        set_column_bit(sample + (size_t)column * ws->words, place, bits >> row % 32 & 1);
    }
    lanes_sync();
}

/* Where both the size of the error and the wrong rows are bounded, the sample's odd places hold
 * rows that must be exact, and the even ones rows that must be within the tolerance. */
HOT_FN bool has_exact_places(const struct workspace *ws)
{
    return ws->numeric && ws->job->wrong.applies;
}

/* Turns each number into the range within the leeway of it. */
LANE_FN void loosen_numbers(const struct workspace *ws, const uint32_t *sample,
                            struct leeway leeway)
{
    const uint32_t loose_places = has_exact_places(ws) ? 0x55555555u : UINT32_MAX;
    EACH_WORD (w, ws->words) {
        const word none = {0};
        const struct number_rows rows = {sample + (size_t)ws->problem->inputs * ws->words + w,
                                         ws->words};
        const struct tightest tightest = find_tightest(ws, rows, leeway);
        word borrow = none, carry = none;
        for (uint32_t output = 0; output < ws->num_outputs; output++) {
            const word step = leeway_bit(ws, rows, leeway, &tightest, output) & loose_places;
            const word low = WORD(low_column(ws, output) + w);
            const word high = WORD(high_column(ws, output) + w);
            WORD(low_column(ws, output) + w) = low ^ step ^ borrow;
            WORD(high_column(ws, output) + w) = high ^ step ^ carry;
            borrow = still_less(borrow, low, step);
            carry = still_less(carry, ~high, step);
        }
        for (uint32_t output = 0; output < ws->num_outputs; output++) {
            WORD(low_column(ws, output) + w) &= ~borrow;
            WORD(high_column(ws, output) + w) |= carry;
        }
    }
}

/* Loads the rows and simulates the circuit on them. */
LANE_FN void load_sample(struct workspace *ws, const uint32_t *sample, struct leeway leeway)
{
    const uint32_t inputs = ws->problem->inputs, words = ws->words;
    lanes_sync();
    EACH_WORD (w, words) {
        const word none = {0};
        WORD(ws->values + w) = none;
        for (uint32_t input = 0; input < inputs; input++)
            WORD(node_column(ws, input + 1) + w) = WORD(sample + (size_t)input * words + w);
    }
    EACH_WORD (w, 2 * ws->num_outputs * words)
        WORD(ws->bounds + w) = WORD(sample + (size_t)inputs * words + w);
    lanes_sync();
    if (ws->numeric)
        loosen_numbers(ws, sample, leeway);
    ws->spent += WORK_MOVE + sample_columns(ws->problem) * (4 + words / 16);
    lanes_sync();
    simulate(ws, ws->order, ws->num_gates, words, NO_SLOT);
}

/* Stretches the bounds over what the circuit computes, so that it is right on its sample as it is.
 * No gate may be flipped. */
LANE_FN void excuse_wrong_rows(const struct workspace *ws)
{
    EACH_WORD (w, ws->words) {
        const word none = {0};
        struct strays strays = {none, none};
        if (ws->numeric)
            strays = stray_rows(ws, w);
        for (uint32_t output = 0; output < ws->num_outputs; output++) {
            const word value = literal_word(ws, ws->outputs[output], w);
            const word low = WORD(low_column(ws, output) + w);
            const word high = WORD(high_column(ws, output) + w);
            WORD(low_column(ws, output) + w) =
                ws->numeric ? low ^ ((low ^ value) & strays.under) : low & value;
            WORD(high_column(ws, output) + w) =
                ws->numeric ? high ^ ((high ^ value) & strays.over) : high | value;
        }
    }
    lanes_sync();
}
