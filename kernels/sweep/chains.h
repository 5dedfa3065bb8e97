/* Chains on the whole table: whether one can replace a gate, and what it demands of its literals.
 */
#pragma once
#include "kernels/sweep/sample.h"

/* A chain's columns. An OR is an AND with its operands and its result inverted. */
struct wiring {
    const uint32_t *values[MAX_LINKS + 1];
    uint32_t flips[MAX_LINKS + 1], ors[MAX_LINKS], xors[MAX_LINKS];
};

TEAM_FN struct wiring wire_chain(const struct sweep *sweep, const struct chain *chain)
{
    struct wiring wiring;
    UNROLLED
    for (uint32_t i = 0; i <= MAX_LINKS; i++) {
        wiring.values[i] = column_of(sweep, sweep->values, chain->literals[i] / 2);
        wiring.flips[i] = spread(chain->literals[i]);
    }
    UNROLLED
    for (uint32_t i = 0; i < MAX_LINKS; i++) {
        wiring.ors[i] = spread(chain->joins[i] == JOIN_OR);
        wiring.xors[i] = spread(chain->joins[i] == JOIN_XOR);
    }
    return wiring;
}

TEAM_FN uint32_t literal_word(const struct wiring *wiring, uint32_t i, size_t at)
{
    return wiring->values[i][at] ^ wiring->flips[i];
}

TEAM_FN uint32_t link_word(const struct wiring *wiring, uint32_t i, uint32_t head, uint32_t rest)
{
    return (head & rest & ~wiring->xors[i]) | ((head ^ rest) & (wiring->ors[i] | wiring->xors[i]));
}

TEAM_FN bool draw_failing_rows(const struct move *move, const struct chain *chain, uint32_t links,
                               uint32_t draw_number)
{
    const struct sweep *sweep = move->sweep;
    const struct wiring wiring = wire_chain(sweep, chain);
    const uint32_t *care = column_of(sweep, sweep->care, move->node);
    const uint32_t *value = column_of(sweep, sweep->values, move->node);
    const uint32_t first = first_strip_drawn(move, draw_number);
    struct drawing drawing;
    begin_drawing(&drawing);
    EACH_STRIP_AHEAD (strip, sweep->strips) {
        const size_t at = (size_t)strip * STRIP_WORDS;
        const uint32_t distance = strips_between(sweep, first, strip);
        ACROSS (l) {
            uint32_t result = literal_word(&wiring, links, at + l);
            UNROLLED
            for (uint32_t i = links; i > 0; i--)
                result = link_word(&wiring, i - 1, literal_word(&wiring, i - 1, at + l), result);
            offer_rows(&drawing, OWN(l), distance, care[at + l] & (result ^ value[at + l]));
        }
    }
    return end_drawing(move, &drawing, draw_number, move->desk->draws[0]);
}

/* Whether it is wrong on a care row. If so, some of those rows are left as a word of draws. */
TEAM_FN bool is_refuted(const struct move *move, const struct chain *chain, uint32_t draw_number)
{
    struct desk *desk = move->desk;
    EACH_ITEM (l, STRIP_WORDS)
        desk->draws[0][l] = NOTHING;
    if (is_first_member())
        desk->refuted = false;
    team_sync();
    /* A constant length lets the compiler unroll the chain. */
    const bool fails = chain->links == 0   ? draw_failing_rows(move, chain, 0, draw_number)
                       : chain->links == 1 ? draw_failing_rows(move, chain, 1, draw_number)
                       : chain->links == 2 ? draw_failing_rows(move, chain, 2, draw_number)
                                           : draw_failing_rows(move, chain, 3, draw_number);
    team_or(&desk->refuted, fails);
    team_sync();
    return desk->refuted;
}

/* The columns in which a gate of the present layer leaves its demands. */
TEAM_FN uint32_t *demands_of(const struct sweep *sweep, uint32_t index, uint32_t literal)
{
    return column_of(sweep, sweep->demands, index * (MAX_LINKS + 1) + literal);
}

/* An XOR demands both sides. An AND demands a side where the other is 1. Where both are 0 one will
 * do: that which is demanded there already, or else the favourite. */
TEAM_FN void split_demands(const struct move *move, const struct chain *chain, uint32_t links,
                           uint32_t favourites)
{
    const struct sweep *sweep = move->sweep;
    const struct wiring wiring = wire_chain(sweep, chain);
    const uint32_t *own_care = column_of(sweep, sweep->care, move->node), *cares[MAX_LINKS + 1];
    uint32_t *demands[MAX_LINKS + 1];
    UNROLLED
    for (uint32_t i = 0; i <= links; i++) {
        cares[i] = column_of(sweep, sweep->care, chain->literals[i] / 2);
        demands[i] = demands_of(sweep, move->node - move->layer_start, i);
    }
    EACH_STRIP_AHEAD (strip, sweep->strips) {
        ACROSS (l) {
            const size_t at = (size_t)strip * STRIP_WORDS + l;
            uint32_t to_head[MAX_LINKS + 1], to_rest[MAX_LINKS + 1];
            uint32_t rest = literal_word(&wiring, links, at), rest_held = cares[links][at];
            UNROLLED
            for (uint32_t n = links; n > 0; n--) {
                const uint32_t i = n - 1, head = literal_word(&wiring, i, at), held = cares[i][at];
                const uint32_t x = (head ^ wiring.ors[i]) | wiring.xors[i];
                const uint32_t y = (rest ^ wiring.ors[i]) | wiring.xors[i];
                const uint32_t head_wins = held | (~rest_held & spread(favourites >> i));
                to_head[i] = y | (~x & head_wins);
                to_rest[i] = x | ~to_head[i];
                rest_held = (held | ~to_head[i]) & (rest_held | ~to_rest[i]);
                rest = link_word(&wiring, i, head, rest);
            }
            uint32_t care = own_care[at];
            UNROLLED
            for (uint32_t i = 0; i < links; i++) {
                demands[i][at] = care & to_head[i];
                care &= to_rest[i];
            }
            demands[links][at] = care;
        }
    }
}

/* Others of the layer are still reading the care rows, so the demands wait until it settles. The
 * earlier side of a link is the favourite: that leaves the other free for its move, which comes
 * first. */
TEAM_FN void leave_demands(const struct move *move, const struct chain *chain)
{
    uint32_t favourites = 0, latest = 0;
    UNROLLED
    for (uint32_t n = MAX_LINKS + 1; n > 0; n--) {
        uint32_t literal = n - 1 <= chain->links ? chain->literals[n - 1] : 0;
        favourites |= (uint32_t)(literal < latest) << (n - 1);
        latest = greater(latest, literal);
    }
    if (chain->links == 0)
        split_demands(move, chain, 0, favourites);
    else if (chain->links == 1)
        split_demands(move, chain, 1, favourites);
    else if (chain->links == 2)
        split_demands(move, chain, 2, favourites);
    else
        split_demands(move, chain, 3, favourites);
}
