/* One sweep of one circuit, as the kernels see it. docs/search.md describes the method.
 *
 * Nodes are numbered as in a circuit, and the gates are sorted into layers. A gate reads only
 * earlier layers, so all the gates of a layer can move at once. A column has a bit for each row of
 * the table, and is a whole number of strips long. */
#pragma once
#include "kernels/random.h"

enum {
    STRIP_WORDS = 32,
    STRIP_BITS = 32 * STRIP_WORDS, /* rows of a column, or nodes of a row */
    MAX_LINKS = 3,                 /* gates that may replace one */
    MAX_TRIES = 8,
    MAX_NODE_COST = 24,
    SAMPLE_WORDS = 6,
    WINDOW_STRIPS = 8, /* of nodes: the most that a move looks at */
    /* The table is turned from columns into rows in tiles of so many words of a row. */
    TILE_WORDS = 16,
    TILE_STRIDE = STRIP_BITS + 2
};

enum join { JOIN_AND, JOIN_OR, JOIN_XOR };

/* literals[0] joins[0] (literals[1] joins[1] (... literals[links])) */
struct chain {
    uint32_t literals[MAX_LINKS + 1];
    uint8_t joins[MAX_LINKS];
    uint8_t links;
};

struct sweep_node {
    uint32_t a, b; /* literals */
    uint32_t is_xor;
    uint32_t level; /* gates on the longest path from an input */
};

/* How gates move. */
struct sweep_rules {
    uint32_t and_cost, xor_cost; /* 1 to MAX_NODE_COST; with a cost of 0, no XOR is made */
    uint32_t max_depth;          /* 0 for none */
    uint32_t temperature;        /* in 256ths of a cost */
    uint32_t tries;              /* first links that a move draws; at most MAX_TRIES */
    uint32_t effort;             /* searches and checks after which it gives up */
};

/* All pointers are the device's. */
struct sweep {
    struct sweep_rules rules;
    struct stream stream;
    uint32_t inputs, outputs, nodes, layers;
    uint32_t width;       /* of the widest layer, at most */
    uint32_t strips;      /* of a column */
    uint32_t column_step; /* words from one column to the next */
    uint32_t row_step;

    const uint32_t *table; /* a column for each input, then the specified rows of each output */
    const struct sweep_node *gates; /* by node */
    const uint32_t *output_literals;
    const uint32_t *layer_starts; /* each layer's first node, and last the number of nodes */

    uint32_t *readers;   /* of each node; a gate with none is dead */
    uint32_t *alive;     /* the same, as a bit for each node */
    uint32_t *due;       /* the latest level at which each node may be ready */
    uint32_t *next_dead; /* links the gates that have died and still hold their operands */

    uint32_t *values;  /* a column for each node */
    uint32_t *rows;    /* the same bits, row by row */
    uint32_t *care;    /* a column for each node: the rows on which it must keep its value */
    uint32_t *demands; /* a column for each literal of each chain of the present layer */

    struct chain *chains; /* the result: what each gate has become, by node */
};

PORTABLE uint32_t first_gate(const struct sweep *sweep)
{
    return sweep->inputs + 1;
}

PORTABLE uint32_t strips_for(uint32_t bits)
{
    return (bits + STRIP_BITS - 1) / STRIP_BITS;
}

/* The fast memory that a team needs for a sweep. */
PORTABLE uint32_t scratch_words(uint32_t nodes)
{
    return greater(lesser(strips_for(nodes), WINDOW_STRIPS) * SAMPLE_WORDS * STRIP_BITS,
                   TILE_WORDS * TILE_STRIDE);
}
