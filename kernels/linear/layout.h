/* What the host and the device agree on for walks: runs of annealing moves on circuits of XORs.
 * Nodes are numbered as in struct circuit, and nothing is inverted. */
#pragma once
#include "kernels/random.h"

/* A circuit's *load* is its gates plus its outputs that are not 0. Transposing never raises it. */
enum { MAX_LINEAR_LOAD = 1 << 15, LATEST_TIME = UINT16_MAX - 1 };

/* A record is its rank, then a node for each output, then a pair of operands for each gate. */
PORTABLE uint32_t linear_rank(uint32_t gates, uint32_t depth)
{
    return gates << 16 | depth;
}

PORTABLE uint32_t gates_of_rank(uint32_t rank)
{
    return rank >> 16;
}

PORTABLE uint32_t operand_pair(uint32_t a, uint32_t b)
{
    return a | b << 16;
}

struct walk_rules {
    uint32_t inputs, outputs;
    uint32_t max_depth; /* up to LATEST_TIME; 0 for none */
    uint32_t pair_odds; /* in 256ths: the moves that look for a pair, and not for three operands */
};

struct walk_task {
    uint32_t record_at; /* the results are at twice this: the last circuit, and then the best */
    uint32_t most_load;
    uint32_t rounds, round_moves; /* an even number of rounds, with a rebuild after each */
    uint32_t uphill_odds;         /* in 65536ths: the moves that may add a gate */
    uint32_t local_odds;          /* in 256ths: the third operands that come from close by */
    uint32_t swap_odds;           /* in 256ths: the other moves that swap the operands' operands */
    struct stream stream;
};

struct walk_launch {
    struct walk_rules rules;
    const struct walk_task *tasks;
    const uint32_t *given;
    uint32_t *results;
    uint32_t count, arena_words; /* of 64 bits */
};

PORTABLE uint32_t walk_record_words(const struct walk_rules *rules, uint32_t most_load)
{
    return 1 + rules->outputs + most_load;
}

/* An arena has a 64-bit and a 32-bit number for each slot, then the arrays of 16-bit ones. */
enum { SHORT_SLOT_ARRAYS = 7, TABLE_ENTRIES_A_SLOT = 4 };

struct walk_layout {
    uint32_t slots, table_entries, words;
};

PORTABLE struct walk_layout walk_layout(const struct walk_rules *rules, uint32_t most_load)
{
    const uint32_t slots = round_up(1 + greater(rules->inputs, rules->outputs) + most_load, 16);
    const uint32_t entries = 2u << (log2_fixed(TABLE_ENTRIES_A_SLOT * slots * 3 / 4) >> 8);
    const struct walk_layout layout = {slots, entries,
                                       ((8 + 4 + 2 * SHORT_SLOT_ARRAYS) * slots + 2 * entries) / 8};
    return layout;
}
