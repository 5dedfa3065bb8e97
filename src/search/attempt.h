/* An attempt is one line of search: its islands have the same start, strategy and age, so their
 * sizes can be compared. Every rank holds all the attempts and changes them alike. */
#pragma once
#include "kernels/portable.h"

enum { MAX_ATTEMPTS = 32 };

/* Tilted, the rows vary the influential inputs first. Each input then counts double the one before,
 * which fills one subcube after another, or gently about 1.4 times. */
enum tilt { TILT_NONE, TILT_STEEP, TILT_GENTLE };

/* An attempt may begin with XOR gates though the gate set has none. Or it may be wary of those that
 * the set has: a hot circuit fills up with them, and they hide a structure of ANDs and ORs. Or it
 * goes on from a circuit that is mostly XORs, and its moves favour them. */
enum xor_use { XOR_AS_GIVEN, XOR_BORROWED, XOR_WARY, XOR_FAVOURED };

/* What is drawn when an attempt is founded. Temperatures are in thousandths of a gate. */
struct strategy {
    uint32_t source; /* see seeds.h */
    uint32_t curriculum, origin;
    uint32_t moves_a_row; /* for each gate, while growing */
    uint32_t tilt;
    uint32_t xor_use;
    uint32_t hot;   /* each cycle's first temperature */
    uint32_t swaps; /* its moves include swaps once it is right */
};

struct census_sums {
    uint64_t islands, fitness, gates, rows;
    uint64_t proven; /* walkers, as if the resting ones did as well as the others */
    uint64_t moves;
};

/* Each is the least of a pair of 32-bit numbers. */
struct census_least {
    uint64_t leader;       /* fitness, then island */
    uint64_t epoch_best;   /* price, then walker */
    uint64_t nearest;      /* failing rows, then gates */
    uint64_t record_words; /* complemented, to give the greatest */
};

/* An attempt's islands over all ranks, after an epoch. */
struct census {
    struct census_sums sum;
    struct census_least least;
};

struct attempt {
    struct strategy strategy;
    uint32_t level, start, regime;
    uint32_t most_rows; /* that its samples have had, and the epoch at which they last grew */
    uint64_t last_row_epoch;
    uint32_t fresh;   /* its islands begin from its seed in the next epoch */
    uint32_t growing; /* towards its first correct circuit */
    uint32_t seed_gates, seed_lowered_gates;
    uint32_t cycles; /* of cooling, finished */
    uint32_t best_price, price_before_cycle;
    uint64_t birth, cycle_start, cycle_length; /* epochs */
    struct census census;
};

/* Over the attempt's islands, or of its seed if it is fresh. */
static inline uint32_t mean_gates(const struct attempt *attempt)
{
    return attempt->fresh ? attempt->seed_gates
                          : (uint32_t)(attempt->census.sum.gates / attempt->census.sum.islands);
}

static inline uint32_t mean_rows(const struct attempt *attempt)
{
    return attempt->fresh ? 0 : (uint32_t)(attempt->census.sum.rows / attempt->census.sum.islands);
}

/* With the epoch that the census is of. */
static inline uint32_t latest_best_price(const struct attempt *attempt)
{
    return lesser(attempt->best_price, (uint32_t)(attempt->census.least.epoch_best >> 32));
}
