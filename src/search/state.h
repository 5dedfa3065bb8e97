/* The inside of a search, shared by the files that advance, exchange and save it.
 *
 * Islands belong to attempts. An attempt's islands have the same start, settings
 * and age, so their sizes can be compared. Every rank holds all the attempts and changes them
 * alike. */
#pragma once
#include "kernels/backend.h"
#include "mpi/ranks.h"
#include "search/batch.h"
#include "search/encoding.h"
#include "search/saving.h"

/* What an attempt begins from. The first four are made once; the champion is taken as it is then.
 */
enum source { SOURCE_NOTHING, SOURCE_USER, SOURCE_DAVIO, SOURCE_SHANNON, SOURCE_CHAMPION };
#define FIXED_SOURCES SOURCE_CHAMPION

static inline enum start source_start(enum source source)
{
    if (source == SOURCE_NOTHING)
        return START_NOTHING;
    return source == SOURCE_USER ? START_CIRCUIT : START_EXPANSION;
}

/* Tilted, the rows vary the influential inputs first. Each input then counts double the one before,
 * which fills one subcube after another, or gently about 1.4 times. */
enum tilt { TILT_NONE, TILT_STEEP, TILT_GENTLE };

/* What is drawn when an attempt is founded. Temperatures are in thousandths of a gate. */
struct strategy {
    uint32_t source, curriculum, origin;
    uint32_t moves_a_row; /* for each gate, while growing */
    uint32_t tilt;
    uint32_t borrows_xor; /* it begins with XOR gates though the gate set has none */
    uint32_t hot;         /* each cycle's first temperature */
    uint32_t swaps;       /* its moves include swaps once it is right */
};

struct census_sums {
    uint64_t islands, fitness, gates, rows;
    uint64_t proven; /* walkers, as if the resting ones did as well as the others */
    uint64_t unused, moves;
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
    uint32_t unused;
    uint32_t seed_gates, seed_lowered_gates;
    uint32_t cycles; /* of cooling, finished */
    uint32_t best_price, price_before_cycle;
    uint64_t birth, cycle_start, cycle_length; /* epochs */
    struct census census;
};

/* All that the ranks share and a checkpoint must keep, champions aside. It has no padding,
 * and unused fields stay so that older checkpoints keep their populations. */
struct archipelago {
    uint32_t num_attempts;
    uint32_t founded[MAX_LEVELS]; /* how many attempts each level has had */
    uint32_t has_walkers;         /* not before the first epoch */
    struct attempt attempts[MAX_ATTEMPTS];
};

struct instance {
    struct search_settings settings;
    const struct table *table;
    const struct circuit *from;
    const struct device *device;
    struct traffic traffic;
    struct ranks *ranks;
    struct transport *transport;
    struct encoding encoding;
    struct backend *backend;

    struct circuit sources[FIXED_SOURCES]; /* AND and XOR gates */
    bool has_source[FIXED_SOURCES];
    unsigned levels_met[FIXED_SOURCES]; /* the source's function is right for this many levels */
    struct champion champions[MAX_LEVELS];
    uint32_t champion_prices[MAX_LEVELS];
    struct search_status status;
    struct archipelago archipelago;
    uint8_t *attempt_of; /* for each island of the run, or ASLEEP */

    struct block block;        /* this rank's islands */
    struct summary *summaries; /* for each of them */
    struct task *tasks;        /* for those that are awake */
    unsigned num_tasks;
};

/* Reviews this rank's islands again, after walkers have changed. */
bool review_islands(struct instance *instance, struct error *err);
/* Collective. Counts the attempts from the summaries. */
void take_census(struct instance *instance);
