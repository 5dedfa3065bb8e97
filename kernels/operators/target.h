/* What a gate's replacement must compute: 0 on one set of the sample's rows and 1 on another. */
#pragma once
#include "kernels/operators/simulate.h"

struct target {
    uint32_t *rows;  /* two columns: where it must be 0, and where it must be 1 */
    uint16_t *lists; /* for each column, literals that are 1 on all of its rows */
    uint32_t listed[2];
    uint32_t filter;      /* the first word of the group that tells candidates apart best */
    uint32_t hash_groups; /* how many groups hold enough rows to hash */
};

HOT_FN uint32_t *target_rows(const struct workspace *ws, const struct target *target,
                             uint32_t value)
{
    return target->rows + (value ? ws->words : 0);
}

HOT_FN uint16_t *target_list(const struct target *target, uint32_t value)
{
    return target->lists + (value ? LIST_ROOM : 0);
}

HOT_FN uint32_t next_group(const struct workspace *ws, uint32_t w)
{
    return w + GROUP_WORDS == ws->words ? 0 : w + GROUP_WORDS;
}

/* The care rows are those on which the circuit is wrong now that `flipped` stands for its
 * complement. Returns a constant if one will do, else NO_LITERAL. */
HOT_FN uint32_t find_care_rows(struct workspace *ws, struct target *care, uint32_t flipped,
                               uint32_t listed_outputs)
{
    bool some_off = false, some_on = false;
    EACH_WORD (w, ws->words) {
        const word rows = wrong_rows(ws, listed_outputs, w), value = literal_word(ws, flipped, w);
        WORD(target_rows(ws, care, 0) + w) = rows & value;
        WORD(target_rows(ws, care, 1) + w) = rows & ~value;
        some_off |= word_any(rows & value);
        some_on |= word_any(rows & ~value);
    }
    lanes_sync();
    if (!lanes_any(some_off))
        return lanes_any(some_on) ? 1 : draw(&ws->stream) & 1;
    return lanes_any(some_on) ? NO_LITERAL : 0;
}

HOT_FN void choose_filter(const struct workspace *ws, struct target *target)
{
    enum { GROUPS_TRIED = 32, ENOUGH_ROWS = 32, MOST_HASH_GROUPS = 4 };
    target->filter = 0;
    target->hash_groups = 1;
    const uint32_t groups = ws->words / GROUP_WORDS;
    if (groups == 1)
        return;
    uint32_t best = 0;
    EACH_LANE (g, lesser(groups, GROUPS_TRIED)) {
        const uint32_t w = g * GROUP_WORDS;
        const uint32_t off = group_count(group_at(target_rows(ws, target, 0) + w));
        const uint32_t on = group_count(group_at(target_rows(ws, target, 1) + w));
        best = greater(best, lesser(on, off) << 20 | (on + off) << 10 | w);
    }
    best = lanes_max(best);
    target->filter = best & 1023;
    const uint32_t rows = best >> 10 & 1023;
    if (rows < ENOUGH_ROWS)
        target->hash_groups = lesser(groups, rows < ENOUGH_ROWS / 2 ? MOST_HASH_GROUPS : 2);
}

/* Which values a node takes on the rows that want 0 and on those that want 1. */
enum {
    OFF_HAS_0 = 1,
    OFF_HAS_1 = 2,
    ON_HAS_0 = 4,
    ON_HAS_1 = 8,
    TAKES_ALL = 15 /* such a node is of no use */
};
