/* Finding a literal or a single gate that meets a target.
 * Operands come from outside the probed gate's fan-out. */
#pragma once
#include "kernels/operators/match.h"
#if TENSOR_COUNTS
#include "kernels/cuda/tensor.h"
#define MATCH(function, ws, ...)                                                                   \
    ((ws)->on_tensor_cores ? tensor_##function(ws, __VA_ARGS__) : function(ws, __VA_ARGS__))
#else
#define MATCH(function, ...) function(__VA_ARGS__)
#endif

/* A gate that is not built yet. */
struct finding {
    uint32_t gate;
    bool found, inverted;
};

/* Item `i` of `count`, going round from `start`. */
HOT_FN uint32_t rotated(uint32_t start, uint32_t i, uint32_t count)
{
    return lesser(start + i, start + i - count);
}

/* Returns a literal that equals the target, if `take_equal`, or else fills the lists. */
HOT_FN uint32_t scan(struct workspace *ws, struct target *target, bool take_equal)
{
    if (!ws->on_tensor_cores) /* there, only find_xor has a use for it */
        choose_filter(ws, target);
    const uint32_t count = MATCH(list_useful_nodes, ws, target);
    const uint32_t start = draw_below(&ws->stream, count);
    uint32_t listed_off = 0, listed_on = 0;
    ws->spent += (WORK_SCAN_CHUNK + ws->words / GROUP_WORDS) * chunks_of(ws->slots) +
                 WORK_LIST_CHUNK * chunks_of(count);
    EACH_CHUNK (i, 0, count) {
        const uint32_t entry =
            i < count ? ws->scratch[rotated(start, i, count)] : (uint32_t)TAKES_ALL;
        const uint32_t slot = entry >> 4, taken = entry & TAKES_ALL;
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
        lanes_sync(); /* the next round may write over what overshot */
    }
    target->listed[0] = listed_off;
    target->listed[1] = listed_on;
    return NO_LITERAL;
}

/* Two literals of the list for `value` whose AND is 0 on all the other rows. */
HOT_FN struct finding find_and(struct workspace *ws, const struct target *target, uint32_t value,
                               uint32_t known_gate)
{
    struct finding finding = {0, false, !value};
    const uint32_t count = value ? target->listed[1] : target->listed[0];
    if (count < 2)
        return finding;
    ws->spent += WORK_PAIR + (count > LIST_LENGTH / 2 ? 6 : 2) * (ws->words / GROUP_WORDS);
    finding.gate = MATCH(first_avoiding_and, ws, target, target_list(target, value), count,
                         target_rows(ws, target, !value), known_gate);
    finding.found = finding.gate != 0;
    return finding;
}

/* Linear in the column's values on the target's rows: the XOR of two columns has the XOR of their
 * signatures. */
HOT_FN uint32_t signature(const struct workspace *ws, const struct target *target, group first_rows,
                          const uint32_t *column)
{
    uint32_t w = target->filter, folded = group_fold(group_at(column + w) & first_rows);
    NO_UNROLL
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
HOT_FN struct finding find_xor(struct workspace *ws, struct target *target, uint32_t known_gate)
{
    if (ws->on_tensor_cores)
        choose_filter(ws, target);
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
    clear_words(hash, ws->hash_size);
    lanes_sync();
    EACH_CHUNK (slot, 0, slots) {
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
        const uint32_t slot = rotated(start, i, slots), key = keys[slot] ^ wanted;
        const uint32_t mixed = (lesser(key, key ^ complement) ^ slot_salt) * salt;
        const uint32_t entry = hash[mixed >> shift], other = (entry ^ slot_salt) & slot_bits;
        const uint32_t gate = 2 * (greater(slot, other) | lesser(slot, other) << 16);
        const bool likely = ((entry ^ mixed) <= slot_bits) & (entry != 0) & !marks[slot] &
                            (gate_b(gate) != 0) & (slot != other) & (gate != known_operands);
        if (!lanes_any(likely))
            continue;
        const uint32_t seen = likely ? xor_agreement(ws, target, slot, other) : 3;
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
HOT_FN struct finding find_gate(struct workspace *ws, struct target *target, bool allow_and,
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
