/* The search for a support: slots whose values tell every row that wants 0 from every row that
 * wants 1. The slots chosen so far split the rows into classes, and a class that has rows of both
 * kinds is mixed. Candidates are judged on a witness from each mixed class. */
#pragma once
#include "kernels/cells/state.h"

struct support {
    const uint64_t *zeros, *ones; /* the rows that want each value */
    slot_list slots;
    struct witness *mixed, *spare;
    uint32_t num_mixed;
};

/* Which candidates a search leaves out, or likes less. */
struct taste {
    uint32_t shunned, latest; /* a slot; an arrival */
    bool thrifty;             /* it prefers those that would not die with the moving cell */
};

enum { NO_CANDIDATE = 0, REFUTED_FINISHERS = 3 };

/* Looks through the words, from `start` on and round, until it has rows of both kinds or, unless it
 * `needs_both`, of either. */
HOT_FN struct witness find_witness(const struct visit *visit, const struct support *support,
                                   slot_list slots, uint32_t cube, uint32_t start, bool needs_both)
{
    struct witness found = {0, 0, 0, 0, cube};
    const uint64_t *columns[MAX_CELL_INPUTS];
    for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++)
        columns[place] = slot_column(visit, list_item(slots, place));
    NO_UNROLL
    for (uint32_t i = 0, w = start; i < visit->words; i++, w = w + 1 < visit->words ? w + 1 : 0) {
        uint64_t rows = UINT64_MAX;
        for (uint32_t place = 0; place < MAX_CELL_INPUTS; place++)
            rows &= columns[place][w] ^ spread64(~cube >> place);
        if (!found.zeros) {
            found.zeros = rows & support->zeros[w];
            found.zeros_word = (uint16_t)w;
        }
        if (!found.ones) {
            found.ones = rows & support->ones[w];
            found.ones_word = (uint16_t)w;
        }
        if (needs_both ? found.zeros && found.ones : found.zeros || found.ones)
            break;
    }
    return found;
}

/* Lists the mixed classes of `slots` in support.spare, and returns how many. If it `refines`, they
 * are the support's slots and one more. */
LANE_FN uint32_t list_mixed(struct visit *visit, const struct support *support, slot_list slots,
                            bool refines)
{
    const uint32_t classes = refines ? 2 * support->num_mixed : 1u << list_length(slots);
    const uint32_t start = draw_below(&visit->stream, visit->words);
    uint32_t count = 0;
    lanes_sync();
    EACH_CHUNK (i, 0, classes) {
        struct witness found = {0, 0, 0, 0, 0};
        if (i < classes) {
            const uint32_t cube =
                refines ? support->mixed[i / 2].cube | i % 2 << list_length(support->slots) : i;
            found = find_witness(visit, support, slots, cube, start, true);
        }
        const bool is_mixed = found.zeros && found.ones;
        const uint32_t place = count + lanes_sum_before(is_mixed);
        if (is_mixed)
            support->spare[place] = found;
        count += lanes_count(is_mixed);
    }
    lanes_sync();
    return count;
}

HOT_FN void adopt_slots(struct support *support, slot_list slots, uint32_t num_mixed)
{
    struct witness *listed = support->spare;
    support->spare = support->mixed;
    support->mixed = listed;
    support->slots = slots;
    support->num_mixed = num_mixed;
}

HOT_FN uint32_t count_rows(uint64_t rows)
{
#ifdef __CUDACC__
    return (uint32_t)__popcll(rows);
#else
    return (uint32_t)__builtin_popcountll(rows);
#endif
}

/* The pairs of a row that wants 0 and one that wants 1 which the column leaves together. If it
 * `must_finish`, only whether there are any. */
HOT_FN uint32_t pairs_left(const uint64_t *column, const struct witness *witnesses, uint32_t count,
                           bool must_finish)
{
    uint32_t pairs = 0;
    NO_UNROLL
    for (const struct witness *witness = witnesses; witness < witnesses + count; witness++) {
        const uint64_t zeros = column[witness->zeros_word] & witness->zeros;
        const uint64_t ones = column[witness->ones_word] & witness->ones;
        if (!must_finish)
            pairs += count_rows(zeros) * count_rows(ones) +
                     count_rows(zeros ^ witness->zeros) * count_rows(ones ^ witness->ones);
        else if ((zeros && ones) || (zeros != witness->zeros && ones != witness->ones))
            return 1;
    }
    return pairs;
}

/* The divisor that leaves the fewest pairs, with noise; if it `must_finish`, one that leaves none.
 */
LANE_FN uint32_t best_divisor(struct visit *visit, const struct support *support,
                              uint32_t num_witnesses, struct taste taste, bool must_finish)
{
    const uint32_t salt = draw(&visit->stream), noise = visit->rules->noise;
    uint64_t best = UINT64_MAX;
    EACH_LANE (i, visit->num_divisors) {
        const uint32_t slot = visit->divisors[i];
        if (slot == taste.shunned || visit->arrivals[slot] > taste.latest)
            continue;
        const uint32_t pairs =
            pairs_left(slot_column(visit, slot), support->mixed, num_witnesses, must_finish);
        if ((pairs && must_finish) || list_has(support->slots, slot))
            continue;
        const uint32_t lot = scramble(slot, salt);
        const bool is_dear = taste.thrifty && slot >= visit->first_cell && !visit->references[slot];
        const uint32_t score = pairs * (256 + ((lot >> 24) * noise >> 8) + 128 * is_dear) + is_dear;
        const uint64_t key = (uint64_t)score << 32 | lot << SLOT_BITS | slot;
        best = key < best ? key : best;
    }
    best = lanes_min64(best);
    return best == UINT64_MAX ? (uint32_t)NO_CANDIDATE : (uint32_t)best % MAX_CELL_SLOTS;
}

/* Adds a slot that leaves no class mixed, if there is one. The witnesses of a candidate that fails
 * on other rows serve against the next. */
LANE_FN bool finish_support(struct visit *visit, struct support *support, struct taste taste)
{
    uint32_t num_witnesses = support->num_mixed;
    NO_UNROLL
    for (uint32_t refuted = 0; refuted < REFUTED_FINISHERS; refuted++) {
        const uint32_t slot = best_divisor(visit, support, num_witnesses, taste, true);
        if (slot == NO_CANDIDATE)
            return false;
        const slot_list slots = list_with(support->slots, slot);
        const uint32_t left = visit->words > 1 ? list_mixed(visit, support, slots, true) : 0;
        if (!left) {
            adopt_slots(support, slots, 0);
            return true;
        }
        const uint32_t added = lesser(left, visit->witness_room - num_witnesses);
        EACH_LANE (i, added)
            support->mixed[num_witnesses + i] = support->spare[i];
        lanes_sync();
        num_witnesses += added;
    }
    return false;
}

/* Extends `kept` to a support of at most so many slots. If that fails, the support is left with one
 * slot fewer than it may have, or with fewer still if there are no more candidates. */
LANE_FN bool find_support(struct visit *visit, struct support *support, slot_list kept,
                          uint32_t most, struct taste taste)
{
    NO_UNROLL
    for (bool refines = false;; refines = true) {
        adopt_slots(support, kept, list_mixed(visit, support, kept, refines));
        if (!support->num_mixed)
            return true;
        if (list_length(kept) >= most)
            return false;
        if (finish_support(visit, support, taste))
            return true;
        if (list_length(kept) + 1 == most)
            return false;
        const uint32_t slot = best_divisor(visit, support, support->num_mixed, taste, false);
        if (slot == NO_CANDIDATE)
            return false;
        kept = list_with(kept, slot);
    }
}
