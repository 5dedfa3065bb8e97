/* Finding a literal or a single gate that is 0 on one set of rows and 1 on another.
 * Operands come from outside the probed gate's fan-out. */
#pragma once
#include "kernels/operators/simulate.h"

struct target {
    uint32_t *rows;  /* two columns: where it must be 0, and where it must be 1 */
    uint16_t *lists; /* for each column, literals that are 1 on all of its rows */
    uint32_t listed[2];
    uint32_t filter;      /* the first word of the group that tells candidates apart best */
    uint32_t hash_groups; /* how many groups hold enough rows to hash */
};

/* A gate that is not built yet. */
struct finding {
    uint32_t gate;
    bool found, inverted;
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

HOT_FN uint32_t rotated_slot(const struct workspace *ws, uint32_t start, uint32_t i)
{
    return lesser(start + i, start + i - ws->slots);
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

HOT_FN uint32_t values_taken(group value, group off, group on)
{
    return group_values_on(value, off) | group_values_on(value, on) << 2;
}

/* Lists in `scratch` the nodes that the filter's rows do not rule out, which leaves few. */
HOT_FN uint32_t filter_nodes(struct workspace *ws, const struct target *target)
{
    const group off = group_at(target_rows(ws, target, 0) + target->filter);
    const group on = group_at(target_rows(ws, target, 1) + target->filter);
    const uint32_t slots = ws->slots, start = draw_below(&ws->stream, slots), stride = ws->stride;
    const uint32_t *const values = ws->values + target->filter;
    const uint8_t *const marks = ws->marks;
    uint32_t *const survivors = ws->scratch;
    uint32_t count = 0;
    EACH_CHUNK (i, 0, slots) {
        const uint32_t slot = lesser(start + i, start + i - slots), offset = slot * stride;
        const uint32_t taken = values_taken(group_at(values + offset), off, on);
        count = append32(survivors, count, (taken != TAKES_ALL) & !marks[slot], slot << 4 | taken);
    }
    lanes_sync();
    return count;
}

/* Returns the first literal that equals the target, if `take_equal`, or else fills the lists. */
HOT_FN uint32_t scan(struct workspace *ws, struct target *target, bool take_equal)
{
    const uint32_t count = filter_nodes(ws, target);
    const uint32_t *const off = target_rows(ws, target, 0), *const on = target_rows(ws, target, 1);
    uint32_t listed_off = 0, listed_on = 0;
    ws->spent += WORK_SCAN_CHUNK * chunks_of(ws->slots) +
                 WORK_SCAN_GROUP * chunks_of(count) * (ws->words / GROUP_WORDS);
    EACH_CHUNK (i, 0, count) {
        const uint32_t entry = i < count ? ws->scratch[i] : (uint32_t)TAKES_ALL, slot = entry >> 4;
        const uint32_t *const column = node_column(ws, slot);
        uint32_t taken = entry & TAKES_ALL;
        /* Going round past the filter's group adds nothing. */
        for (uint32_t w = target->filter, done = GROUP_WORDS;
             done < ws->words && taken != TAKES_ALL; done += GROUPS_AT_ONCE * GROUP_WORDS)
            for (uint32_t g = 0; g < GROUPS_AT_ONCE; g++) {
                w = next_group(ws, w);
                taken |= values_taken(group_at(column + w), group_at(off + w), group_at(on + w));
            }
        lanes_sync();
        const bool differs = taken & (ON_HAS_0 | OFF_HAS_1);
        const bool complement_differs = taken & (ON_HAS_1 | OFF_HAS_0);
        const uint32_t equal = lanes_ballot(take_equal & !(differs & complement_differs));
        if (equal)
            return lanes_first(2 * slot + differs, equal);
        const uint32_t missing = taken ^ TAKES_ALL;
        const uint32_t literal = 2 * slot + ((missing & (OFF_HAS_1 | ON_HAS_1)) != 0);
        listed_off = append16(target_list(target, 0), listed_off,
                              (missing == OFF_HAS_0) | (missing == OFF_HAS_1), literal);
        listed_on = append16(target_list(target, 1), listed_on,
                             (missing == ON_HAS_0) | (missing == ON_HAS_1), literal);
        listed_off = lesser(listed_off, LIST_LENGTH);
        listed_on = lesser(listed_on, LIST_LENGTH);
    }
    target->listed[0] = listed_off;
    target->listed[1] = listed_on;
    lanes_sync();
    return NO_LITERAL;
}

HOT_FN bool and_avoids(const struct workspace *ws, uint32_t a, uint32_t b, const uint32_t *rows,
                       uint32_t start)
{
    uint32_t w = start;
    do {
        if (groups_meet(literal_group(ws, a, w) & group_at(rows + w), literal_group(ws, b, w)))
            return false;
        w = next_group(ws, w);
    } while (w != start);
    return true;
}

/* Two literals of the list for `value` whose AND is 0 on all the other rows. One of the two is 0 on
 * the first of those rows, so only such literals are tried as the first. */
HOT_FN struct finding find_and(struct workspace *ws, const struct target *target, uint32_t value,
                               uint32_t known_gate)
{
    struct finding finding = {0, false, !value};
    const uint32_t count = value ? target->listed[1] : target->listed[0];
    if (count < 2)
        return finding;
    const uint16_t *const list = target_list(target, value);
    const uint32_t *const others = target_rows(ws, target, !value);
    const uint32_t row = first_row(ws, others, target->filter);
    uint32_t firsts = 0;
    lanes_sync();
    EACH_CHUNK (i, 0, count) {
        const uint32_t literal = i < count ? list[i] : 1;
        firsts = append32(ws->scratch, firsts, !literal_bit(ws, literal, row), literal);
    }
    lanes_sync();
    const uint32_t shift = (log2_fixed(count - 1) >> 8) + 1, pairs = firsts << shift;
    ws->spent += WORK_PAIR + WORK_SCAN_GROUP * chunks_of(pairs);
    EACH_CHUNK (pair, 0, pairs) {
        const uint32_t second = pair & ((1u << shift) - 1);
        uint32_t gate = known_gate;
        if (pair < pairs && second < count) {
            const uint32_t a = ws->scratch[pair >> shift], b = list[second];
            if (and_avoids(ws, a, b, others, target->filter))
                gate = make_gate(a, b, false);
        }
        const uint32_t ballot = lanes_ballot(gate != known_gate);
        if (ballot) {
            finding.gate = lanes_first(gate, ballot);
            finding.found = true;
            break;
        }
    }
    lanes_sync();
    return finding;
}

/* Linear in the column's values on the target's rows: the XOR of two columns has the XOR of their
 * signatures. */
HOT_FN uint32_t signature(const struct workspace *ws, const struct target *target, group first_rows,
                          const uint32_t *column)
{
    uint32_t w = target->filter, folded = group_fold(group_at(column + w) & first_rows);
    for (uint32_t g = 1; g < target->hash_groups; g++) {
        w = next_group(ws, w);
        folded ^= group_fold(group_at(column + w) & (group_at(target_rows(ws, target, 0) + w) |
                                                     group_at(target_rows(ws, target, 1) + w)));
    }
    return folded;
}

/* Bit 0: a XOR b equals the target on some of its rows. Bit 1: it differs on some. */
HOT_FN uint32_t xor_agreement(const struct workspace *ws, const struct target *target, uint32_t a,
                              uint32_t b)
{
    uint32_t w = target->filter, seen = 0;
    do {
        const group on = group_at(target_rows(ws, target, 1) + w);
        const group sum = group_at(node_column(ws, a) + w) ^ group_at(node_column(ws, b) + w);
        seen |= group_values_on(sum ^ on, group_at(target_rows(ws, target, 0) + w) | on);
        w = next_group(ws, w);
    } while (w != target->filter && seen != 3);
    return seen;
}

/* Two nodes whose XOR is the target or its complement. A bucket keeps the greatest of its entries,
 * whatever order the lanes write in; the salt varies which that is. */
HOT_FN struct finding find_xor(struct workspace *ws, const struct target *target,
                               uint32_t known_gate)
{
    const uint32_t *const off = target_rows(ws, target, 0), *const on = target_rows(ws, target, 1);
    const group rows = group_at(off + target->filter) | group_at(on + target->filter);
    const uint32_t wanted = signature(ws, target, rows, on);
    const uint32_t complement = wanted ^ signature(ws, target, rows, off);
    const uint32_t salt = draw(&ws->stream) | 1, slot_salt = salt >> 17, slot_bits = MAX_SLOTS - 1;
    const uint32_t slots = ws->slots, shift = 32 - (log2_fixed(ws->hash_size) >> 8);
    const uint32_t known_operands = gate_is_xor(known_gate) ? known_gate & 0xfffefffeu : 0;
    uint32_t *const hash = ws->hash, *const keys = ws->scratch;
    const uint8_t *const marks = ws->marks;
    lanes_sync();
    EACH_LANE (i, ws->hash_size)
        hash[i] = 0;
    lanes_sync();
    EACH_LANE (slot, slots) {
        const uint32_t key = keys[slot] = signature(ws, target, rows, node_column(ws, slot));
        const uint32_t mixed = (lesser(key, key ^ complement) ^ slot_salt) * salt;
        const uint32_t entry = (mixed & ~slot_bits) | (slot ^ slot_salt);
        shared_max(hash + (mixed >> shift), marks[slot] ? 0 : entry);
    }
    lanes_sync();
    ws->spent += WORK_PAIR + WORK_HASH_CHUNK * chunks_of(slots) * target->hash_groups;
    struct finding finding = {0, false, false};
    const uint32_t start = draw_below(&ws->stream, slots);
    EACH_CHUNK (i, 0, slots) {
        const uint32_t slot = rotated_slot(ws, start, i), key = keys[slot] ^ wanted;
        const uint32_t mixed = (lesser(key, key ^ complement) ^ slot_salt) * salt;
        const uint32_t entry = hash[mixed >> shift], other = (entry ^ slot_salt) & slot_bits;
        uint32_t seen = 3, gate = 0;
        if ((entry ^ mixed) <= slot_bits && entry && !marks[slot] && slot && other &&
            slot != other) {
            gate = make_gate(2 * slot, 2 * other, true);
            if (gate != known_operands)
                seen = xor_agreement(ws, target, slot, other);
        }
        const uint32_t ballot = lanes_ballot(seen != 3);
        if (ballot) {
            finding.gate = lanes_first(gate, ballot);
            finding.inverted = lanes_first(seen, ballot) == 2;
            finding.found = true;
            break;
        }
    }
    lanes_sync();
    return finding;
}

/* Any single gate but `known_gate`, trying the kinds in a random order. */
HOT_FN struct finding find_gate(struct workspace *ws, const struct target *target, bool allow_and,
                                bool allow_xor, uint32_t known_gate)
{
    const uint32_t bits = draw(&ws->stream), first_kind = (bits >> 16) * 3 >> 16;
    struct finding finding = {0, false, false};
    NO_UNROLL
    for (uint32_t turn = 0; turn < 3 && !finding.found; turn++) {
        const uint32_t kind = lesser(first_kind + turn, first_kind + turn - 3);
        if (kind == 2 && allow_xor)
            finding = find_xor(ws, target, known_gate);
        else if (kind != 2 && allow_and)
            finding = find_and(ws, target, kind ^ (bits & 1), known_gate);
    }
    return finding;
}
