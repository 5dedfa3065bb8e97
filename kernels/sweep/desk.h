/* What the members of a team share while they move one gate. */
#pragma once
#include "kernels/sweep/team.h"

enum {
    FIRST_SAMPLE_WORDS = 4,
    MAX_CONE = 12,
    MAX_NEIGHBOURS = 6,
    UNATE_SLOTS = 64,
    PLACE_BITS = 14 /* of a literal in the window */
};

/* The gates that would die with the moving one: its maximum fanout-free cone, or the top of it. */
struct cone {
    uint32_t count;
    uint32_t xors; /* like the sets below, a bit for each member */
    uint32_t nodes[MAX_CONE];
    uint32_t a[MAX_CONE], b[MAX_CONE];
    uint32_t beneath[MAX_CONE]; /* the members that stay if this one does */
    uint32_t operand_uses[2 * MAX_CONE];
};

/* The nodes that a move may read, in whole strips. A node's place is its index among them. */
struct window {
    uint32_t count, strips[WINDOW_STRIPS];
    uint32_t num_neighbours, neighbours[MAX_NEIGHBOURS]; /* operands, and their operands */
};

/* The rows of the sample on which something must be 1, and 0. */
struct wish {
    uint32_t on[SAMPLE_WORDS], off[SAMPLE_WORDS];
};

/* Literals that are 1 on all ON rows can be joined by AND. Those that are 1 on all OFF rows can be
 * joined by OR, once inverted. Each kind has a table, indexed by enum join. */
struct unates {
    uint32_t ranks[2][UNATE_SLOTS]; /* 0 if empty; the low bits are the literal's place */
    uint32_t literals[2][UNATE_SLOTS];
    uint32_t levels[2][UNATE_SLOTS];
    uint32_t kept[2][UNATE_SLOTS];   /* of the cone */
    uint32_t strong[2][UNATE_SLOTS]; /* it decides half of the other rows or more */
    uint32_t undecided[2][SAMPLE_WORDS][UNATE_SLOTS];
};

struct desk {
    struct cone cone;
    struct window window;
    uint32_t draws[FIRST_SAMPLE_WORDS][STRIP_WORDS]; /* rows that are to join the sample */
    struct wish sampled;                             /* the gate's own value */
    struct wish wanted; /* of the part of a chain that is still to be found */
    struct unates unates;
    uint32_t best_literal, best_pair, refuted;
    uint32_t unmet[SAMPLE_WORDS]; /* rows that the fixed links get wrong, whatever the rest is */
    uint32_t heads[MAX_LINKS - 1][MAX_TRIES]; /* unates drawn for the first links of a chain */
};

/* Every member has its own copy of this. */
struct move {
    const struct sweep *sweep;
    struct desk *desk;
    uint32_t *signatures; /* each node's values on the sample */
    uint32_t node, layer_start;
    struct sweep_node gate;
    uint32_t key;    /* of its random choices */
    uint32_t words;  /* of the sample */
    uint32_t effort; /* spent */
    uint32_t budget; /* for new gates, and those of the cone that stay */
};

TEAM_FN uint32_t join_cost(const struct sweep *sweep, uint32_t join)
{
    return join == JOIN_XOR ? sweep->rules.xor_cost : sweep->rules.and_cost;
}

/* The move's random numbers are a function of what they are for, so they stay as the sample grows.
 */
enum choice { FOR_ROWS, FOR_SLACK, FOR_WINDOW, FOR_LITERAL, FOR_PAIR, FOR_TRY, FOR_HEAD };

TEAM_FN uint32_t chance(const struct move *move, uint32_t choice, uint32_t index)
{
    return scramble(index + (choice << 24), move->key);
}

TEAM_FN uint32_t chance_below(const struct move *move, uint32_t choice, uint32_t index,
                              uint32_t limit)
{
    return (uint32_t)((uint64_t)chance(move, choice, index) * limit >> 32);
}
