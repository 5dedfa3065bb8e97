/* A moving gate's sample: a few of its care rows, with every earlier node's values on them. */
#pragma once
#include "kernels/sweep/desk.h"
#include "kernels/sweep/simulate.h"

/* Draws a row for each word of a strip from those that it is offered. The table's rows are
 * shuffled, so the first after a random strip will do. */
struct drawing {
    uint32_t distances[OWN_LANES], words[OWN_LANES];
};

TEAM_FN void begin_drawing(struct drawing *drawing)
{
    ACROSS (l) {
        drawing->distances[OWN(l)] = NOTHING;
        drawing->words[OWN(l)] = 0;
    }
}

TEAM_FN uint32_t first_strip_drawn(const struct move *move, uint32_t word)
{
    return chance_below(move, FOR_ROWS, word, move->sweep->strips);
}

TEAM_FN uint32_t strips_between(const struct sweep *sweep, uint32_t from, uint32_t to)
{
    return to >= from ? to - from : to + sweep->strips - from;
}

TEAM_FN void offer_rows(struct drawing *drawing, size_t own, uint32_t distance, uint32_t rows)
{
    const uint32_t offered = distance | spread(rows == 0), best = drawing->distances[own];
    drawing->words[own] = offered < best ? rows : drawing->words[own];
    drawing->distances[own] = lesser(offered, best);
}

/* `word` of the sample is to have these rows. Returns whether this member has drawn any. */
TEAM_FN bool end_drawing(const struct move *move, const struct drawing *drawing, uint32_t word,
                         uint32_t *draws)
{
    EACH_HIT (l, drawing->words) {
        const uint32_t rows = drawing->words[OWN(l)];
        const uint32_t turn = (move->key + 11 * word + 7 * l) % 32;
        const uint32_t bit = (lowest_one(rows >> turn | rows << (32 - turn) % 32) + turn) % 32;
        team_min(draws + l, drawing->distances[OWN(l)] * 32 + bit);
    }
    return own_hits(drawing->words) != 0;
}

/* A word for each pair of the operands' values, so that rows on which only one of them matters are
 * there however rare they are. */
TEAM_FN void draw_first_rows(const struct move *move)
{
    const struct sweep *sweep = move->sweep;
    const struct sweep_node gate = move->gate;
    const uint32_t *care = column_of(sweep, sweep->care, move->node);
    const uint32_t *a = column_of(sweep, sweep->values, gate.a / 2);
    const uint32_t *b = column_of(sweep, sweep->values, gate.b / 2);
    const uint32_t last_flip = spread(gate.is_xor);
    struct drawing drawings[FIRST_SAMPLE_WORDS];
    uint32_t firsts[FIRST_SAMPLE_WORDS];
    UNROLLED
    for (uint32_t word = 0; word < FIRST_SAMPLE_WORDS; word++) {
        begin_drawing(drawings + word);
        firsts[word] = first_strip_drawn(move, word);
    }
    EACH_STRIP_AHEAD (strip, sweep->strips) {
        const size_t at = (size_t)strip * STRIP_WORDS;
        uint32_t distances[FIRST_SAMPLE_WORDS];
        UNROLLED
        for (uint32_t word = 0; word < FIRST_SAMPLE_WORDS; word++)
            distances[word] = strips_between(sweep, firsts[word], strip);
        ACROSS (l) {
            const uint32_t rows = care[at + l];
            const uint32_t x = a[at + l] ^ spread(gate.a), y = b[at + l] ^ spread(gate.b);
            offer_rows(drawings + 0, OWN(l), distances[0], rows & x & y);
            offer_rows(drawings + 1, OWN(l), distances[1], rows & x & ~y);
            offer_rows(drawings + 2, OWN(l), distances[2], rows & ~x & y);
            offer_rows(drawings + 3, OWN(l), distances[3],
                       rows & (x ^ last_flip) & (y ^ last_flip));
        }
    }
    UNROLLED
    for (uint32_t word = 0; word < FIRST_SAMPLE_WORDS; word++)
        end_drawing(move, drawings + word, word, move->desk->draws[word]);
}

/* Where in move.signatures a strip of nodes has a word of the sample. Node 32 * l + bit of the
 * strip is at bit * STRIP_WORDS + l from there. */
TEAM_FN uint32_t *signature_strip(const struct move *move, uint32_t index, uint32_t word)
{
    return move->signatures + (index * SAMPLE_WORDS + word) * STRIP_BITS;
}

/* Of the literal at a place of the window. */
TEAM_FN uint32_t signature(const struct move *move, uint32_t place, uint32_t word)
{
    const uint32_t node = place / 2 % STRIP_BITS;
    return signature_strip(move, place / (2 * STRIP_BITS),
                           word)[node % 32 * STRIP_WORDS + node / 32] ^
           spread(place);
}

/* Turns each draw into its row's number, and notes the gate's value there. */
TEAM_FN void locate_rows(const struct move *move, uint32_t first_draw, uint32_t first_word,
                         uint32_t count)
{
    const struct sweep *sweep = move->sweep;
    struct desk *desk = move->desk;
    const uint32_t *value = column_of(sweep, sweep->values, move->node);
    EACH_ITEM (item, count * STRIP_WORDS) {
        const uint32_t word = item / STRIP_WORDS, l = item % STRIP_WORDS;
        const uint32_t drawn = desk->draws[word][l];
        uint32_t row = 0;
        if (drawn != NOTHING) {
            const uint32_t past = first_strip_drawn(move, first_draw + word) + drawn / 32;
            const uint32_t strip = past < sweep->strips ? past : past - sweep->strips;
            row = row_at(strip, l, drawn % 32);
            for (uint32_t i = 0; i < desk->window.count; i++)
                fetch_ahead(sweep->rows + (size_t)row * sweep->row_step +
                            desk->window.strips[i] * STRIP_WORDS);
            const bool is_on = value[strip * STRIP_WORDS + l] >> drawn % 32 & 1;
            team_or((is_on ? desk->sampled.on : desk->sampled.off) + first_word + word, 1u << l);
        }
        desk->draws[word][l] = row;
    }
}

/* A node that the gate may not read gets the signature of a constant, which no search takes. */
TEAM_FN void gather_signatures(const struct move *move, uint32_t first_word, uint32_t count)
{
    const struct sweep *sweep = move->sweep;
    const struct desk *desk = move->desk;
    const size_t step = sweep->row_step;
    EACH_STRIP (item, desk->window.count * count) {
        const uint32_t index = item / count, word = item % count;
        const uint32_t at = desk->window.strips[index] * STRIP_WORDS;
        const uint32_t *rows = sweep->rows + at, *alive = sweep->alive + at;
        const uint32_t *drawn = desk->draws[word];
        const uint32_t earlier = move->layer_start - 32 * at;
        uint32_t *to = signature_strip(move, index, first_word + word);
        ACROSS (l) {
            const uint32_t own = earlier - lesser(earlier, 32 * (uint32_t)l);
            const uint32_t usable = alive[l] & (((1u << own % 32) - 1) | spread(own >= 32));
            uint32_t bits[32];
            UNROLLED
            for (uint32_t i = 0; i < 32; i++)
                bits[i] = rows[drawn[i] * step + l] & usable;
            transpose_bits(bits);
            UNROLLED
            for (uint32_t i = 0; i < 32; i++)
                to[i * STRIP_WORDS + l] = bits[i];
        }
    }
}

/* Takes in `count` words of draws, the first of which was the move's `first_draw`th. In a full
 * sample they replace an earlier refutation. */
TEAM_FN void extend_sample(struct move *move, uint32_t first_draw, uint32_t count)
{
    const uint32_t first_word =
        first_draw < SAMPLE_WORDS
            ? first_draw
            : FIRST_SAMPLE_WORDS + first_draw % (SAMPLE_WORDS - FIRST_SAMPLE_WORDS);
    EACH_ITEM (word, count)
        move->desk->sampled.on[first_word + word] = move->desk->sampled.off[first_word + word] = 0;
    team_sync();
    locate_rows(move, first_draw, first_word, count);
    team_sync();
    gather_signatures(move, first_word, count);
    team_sync();
    move->words = greater(move->words, first_word + count);
}
