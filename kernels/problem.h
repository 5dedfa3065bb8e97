/* What the host gives the kernels: the problem once, and a job for each attempt every epoch.
 *
 * Rows are stored by column, 32 to a word. An output has two columns, `low` and `high`: it must be
 * 1 where low is, and may be 1 where high is. Where the outputs are a number they come low bit
 * first and unsigned, and low and high are the ends of the range allowed.
 *
 * A number's rows may have more columns, each kind low bit first. Ceilings are in samples too: a
 * column of the rows that have one, and then the largest error that each allows. The table then has
 * the rows' weights in the means, and those weights over the rows' values, for the relative mean.
 */
#pragma once
#include "core/ports.h"
#include "core/uint128.h"
#include "kernels/random.h"

enum {
    MAX_SLOTS = 1 << 15, /* nodes of a circuit, so that a literal has 16 bits */
    GROUP_WORDS = 8,     /* columns are a whole number of groups long */
    GROUP_ROWS = 32 * GROUP_WORDS,
    MAX_BLOCK_WORDS = 32,
    MAX_SAMPLE_WORDS = 128,
    SENSITIVITY_BITS = 8,
    NUM_GENES = 8,
    MIRROR_GENE = 4, /* gives the same mapping once a gate's operands have changed places */
    NO_PRICE = 0x7fffffff
};

/* One way to build an AND or XOR node from the user's gates. A node's signal may be the complement
 * of its value; that is its phase. */
struct mapping {
    uint16_t price;    /* what the user pays */
    uint16_t cost;     /* what the search weighs */
    uint8_t type;      /* enum gate_type */
    uint8_t inverters; /* bit 0: the first operand's signal is inverted first; bit 1: the second */
    uint8_t phase : 1; /* of the result */
    uint8_t swapped : 1;  /* the gate takes the operands the other way round */
    uint8_t missing : 1;  /* the gate set has no such gate */
    uint8_t flexible : 1; /* it has the gate's complement too, at the same price */
};

struct library {
    bool free_inverters;
    struct mapping inverter;
    /* By XOR or not, by which operands' literals differ from their signals, and by gene. */
    struct mapping mappings[2][4][NUM_GENES];
};

struct problem {
    uint32_t inputs, outputs;
    uint32_t max_gates;
    uint32_t and_price, xor_price; /* where inverters are free */
    uint32_t sign_output;          /* which the user gets inverted; `outputs` if none */
    bool numeric;
    bool listed;
    uint8_t ceiling_columns, weight_columns, relative_columns; /* each 0 if there are none */

    /* The table is checked a block at a time. A full table has no input columns. */
    uint32_t block_words, blocks;
    const uint32_t *table;       /* [column][blocks * block_words] */
    const uint32_t *block_order; /* block numbers, those with few 1 bits first */
    /* Columns of a number, low bit first: how much the outputs change around the row. May be NULL.
     */
    const uint32_t *sensitivity;

    /* The same rows shuffled, inputs included, to serve as a sample; 0 words if too many. */
    uint32_t whole_words;
    const uint32_t *whole;

    const struct library *library;
    /* In place of job.max_depth, or NULL: the level at which the constant and each input arrive,
     * and then the level at which each output is due. */
    const uint32_t *times;
};

PORTABLE uint32_t most_kernel_gates(uint32_t inputs)
{
    return MAX_SLOTS - 1 - inputs;
}

PORTABLE uint32_t sample_columns(const struct problem *problem)
{
    return problem->inputs + 2 * problem->outputs + problem->ceiling_columns;
}

PORTABLE uint32_t table_columns(const struct problem *problem)
{
    return sample_columns(problem) - (problem->listed ? 0 : problem->inputs) +
           problem->weight_columns + problem->relative_columns;
}

/* How a circuit is kept right on the rows outside its sample. */
enum regime {
    REGIME_WHOLE,  /* there are none */
    REGIME_REPAIR, /* a failing row joins the sample, and the circuit is patched */
    REGIME_GUARD /* the same until it first passes; from then on the latest moves are taken back */
};

/* Which failing row is taken. */
enum curriculum {
    CURRICULUM_NEAREST,
    CURRICULUM_LEAST_WRONG,
    CURRICULUM_RANDOM,
    CURRICULUM_LEAST_SENSITIVE
};

/* A numeric goal's further bound: rows of at most this weight may be off by more than the
 * tolerance. Without weights, each row has 1. */
struct row_limit {
    bool applies;
    uint32_t tolerance;
    uint64_t weight;
};

enum mean { MEAN_ABSOLUTE, MEAN_SQUARED, MEAN_RELATIVE, NUM_MEANS };

/* A walker's tolerance of relative error is 2 to the minus (strictness / STRICTNESS_STEPS). */
enum { STRICTNESS_STEPS = 256 };

/* The bytes of job.mix, which chooses among the kinds of move. All but the first are odds, out of
 * 256; the tuning table explains them. */
enum mix {
    MIX_TRIES,
    MIX_TOP_FIRST,
    MIX_TWO_TOPS,
    MIX_BRANCH,
    MIX_SWAP,
    MIX_XOR_TOP,
    MIX_CONE,
    MIXES
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by meaning
struct job {
    uint32_t check_interval; /* work spent on moves between two checks */
    uint32_t temperature;    /* in cost */
    uint32_t and_cost, xor_cost;
    uint64_t mix;
    uint32_t bar; /* only a lower price makes an epoch best */

    uint32_t regime, curriculum;
    uint32_t origin;                     /* the row that ordered curricula start from */
    uint16_t distances[MAX_FULL_INPUTS]; /* how far each input takes a row from there */
    uint32_t max_rows;                   /* of a sample; further rows replace old ones */
    uint32_t doubt_cost; /* added to fitness for each doubling of the failing rows */

    uint32_t tolerance; /* numeric: the error that a row may have; with means, that in a sample */
    uint32_t ceiling_shift;         /* a front's level, each of which halves the ceilings */
    uint64_t budget;                /* the weight of the rows that may fail; with means, any */
    struct row_limit worst, wrong;  /* wce beside a mean, with the ceilings; rate beside either */
    uint32_t means;                 /* a bit for each that is bounded, */
    uint128 most_totals[NUM_MEANS]; /* by this sum of the rows' errors times their weights */

    /* If not 0, a guarded circuit is checked on so many blocks, and on all only now and then. */
    uint32_t screen_blocks;

    uint32_t max_depth, max_ands, max_and_depth; /* 0 for none */
    uint32_t
        penalty_cost; /* for a level too many on an output, an AND too many or a missing gate */
    uint32_t least_cost, inverter_cost; /* with mapped cost: of any gate, and of an inverter */

    uint64_t seed;    /* where in the seeds its record is, in words */
    bool restart;     /* begin again from that */
    bool use_xor;     /* if not, XOR gates are first replaced by three ANDs */
    bool mapped_cost; /* cost is measured on the whole circuit: mappings, inverters and depth */
};

/* An island's part in an epoch. */
struct task {
    uint32_t population, job;
    uint32_t island;    /* counted from the rank's first */
    uint32_t walkers;   /* how many work; the others rest */
    uint32_t slots;     /* room for nodes, a multiple of 32 */
    uint32_t words;     /* room for the sample */
    uint32_t work;      /* for each circuit; a unit is roughly 20 ns of a warp */
    uint32_t half_life; /* a walker this much less fit has half the offspring */
    struct stream stream;
};
