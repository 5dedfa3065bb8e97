/* Holding every node, or every pair of listed literals, against a target. These go through the rows
 * a group at a time and stop early; kernels/cuda/tensor.h gives the same answers by counting. */
#pragma once
#include "kernels/operators/target.h"

HOT_FN uint32_t values_taken(group value, group off, group on)
{
    return group_values_on(value, off) | group_values_on(value, on) << 2;
}

/* Lists in `scratch` the nodes that the filter's rows do not rule out, which leaves few. */
HOT_FN uint32_t filter_nodes(const struct workspace *ws, const struct target *target)
{
    const group off = group_at(target_rows(ws, target, 0) + target->filter);
    const group on = group_at(target_rows(ws, target, 1) + target->filter);
    const uint32_t slots = ws->slots, stride = ws->stride;
    const uint32_t *const values = ws->values + target->filter;
    const uint8_t *const marks = ws->marks;
    uint32_t *const survivors = ws->scratch;
    uint32_t count = 0;
    EACH_CHUNK (slot, 0, slots) {
        const uint32_t offset = slot * stride;
        const uint32_t taken = values_taken(group_at(values + offset), off, on);
        count = append32(survivors, count, (taken != TAKES_ALL) & !marks[slot], slot << 4 | taken);
    }
    lanes_sync();
    return count;
}

/* Lists in `scratch`, by slot, the unmarked nodes that are constant on one of the target's sets:
 * each as its slot times 16, plus the values that it takes. */
HOT_FN uint32_t list_useful_nodes(const struct workspace *ws, const struct target *target)
{
    const uint32_t survivors = filter_nodes(ws, target);
    if (ws->words == GROUP_WORDS)
        return survivors;
    const uint32_t *const off = target_rows(ws, target, 0), *const on = target_rows(ws, target, 1);
    uint32_t count = 0;
    EACH_CHUNK (i, 0, survivors) {
        const uint32_t entry = i < survivors ? ws->scratch[i] : (uint32_t)TAKES_ALL;
        const uint32_t *const column = node_column(ws, entry >> 4);
        uint32_t taken = entry & TAKES_ALL;
        /* Going round past the filter's group adds nothing. */
        for (uint32_t w = target->filter, done = GROUP_WORDS;
             done < ws->words && taken != TAKES_ALL; done += GROUPS_AT_ONCE * GROUP_WORDS)
            for (uint32_t g = 0; g < GROUPS_AT_ONCE; g++) {
                w = next_group(ws, w);
                taken |= values_taken(group_at(column + w), group_at(off + w), group_at(on + w));
            }
        lanes_sync();
        count = append32(ws->scratch, count, taken != TAKES_ALL, entry | taken);
    }
    lanes_sync();
    return count;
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

/* The first AND of two listed literals, other than `known_gate`, that is 0 on all of `rows`; 0 if
 * there is none. Pairs are ordered by their later literal and then by their earlier one. */
HOT_FN uint32_t first_avoiding_and(const struct workspace *ws, const struct target *target,
                                   const uint16_t *list, uint32_t count, const uint32_t *rows,
                                   uint32_t known_gate)
{
    const group filter = group_at(rows + target->filter);
    for (uint32_t later = 1; later < count; later++) {
        const uint32_t b = list[later];
        const group left = literal_group(ws, b, target->filter) & filter;
        EACH_CHUNK (earlier, 0, later) {
            const uint32_t a = earlier < later ? list[earlier] : 1;
            uint32_t gate = known_gate;
            if (!groups_meet(literal_group(ws, a, target->filter), left) && earlier < later &&
                and_avoids(ws, a, b, rows, target->filter))
                gate = make_gate(a, b, false);
            const uint32_t ballot = lanes_ballot(gate != known_gate);
            if (ballot)
                return lanes_first(gate, ballot);
        }
    }
    return 0;
}
