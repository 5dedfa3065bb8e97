/* Simulating the circuit on the whole table, to pass it or to choose a row that it fails. */
#pragma once
#include "kernels/operators/errors.h"

/* Once a large table has shown that the circuit fails, this many blocks are enough to choose from.
 */
enum { ENOUGH_BLOCKS = 64 };

enum { BLOCKS_BETWEEN_STOPS = 32 };

/* Sums of errors for the means. */
struct totals {
    uint128 absolute, squared, relative;
};

struct verdict {
    uint64_t loss; /* the weight of the failing rows */
    uint32_t failing_rows;
    uint32_t row;      /* one of them, or NO_ROW */
    bool over_limit;   /* one of the job's row limits is broken */
    bool row_is_exact; /* it was chosen because too many rows are wrong */
    struct totals totals;
    uint64_t wrong_weight; /* if the job limits it */
};

HOT_FN const uint32_t *table_column(const struct problem *problem, uint32_t column)
{
    return in_device_memory(problem->table) +
           (size_t)column * problem->blocks * problem->block_words;
}

HOT_FN const uint32_t *table_bound(const struct problem *problem, uint32_t output, uint32_t high)
{
    return table_column(problem, (problem->listed ? problem->inputs : 0) + 2 * output + high);
}

HOT_FN uint32_t table_input_bits(const struct problem *problem, uint32_t input, uint32_t w)
{
    if (problem->listed)
        return table_column(problem, input)[w];
    /* Within a word: 0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000. */
    if (input < 5)
        return input == 0   ? 0xaaaaaaaau
               : input == 1 ? 0xccccccccu
               : input == 2 ? 0xf0f0f0f0u
               : input == 3 ? 0xff00ff00u
                            : 0xffff0000u;
    return spread(w >> (input - 5));
}

/* A full table's first ten inputs are the same in every block. */
HOT_FN void load_block_inputs(const struct workspace *ws, uint32_t first_word, bool first_block)
{
    const struct problem *problem = ws->problem;
    const uint32_t words = problem->block_words;
    lanes_sync();
    if (first_block)
        EACH_LANE (w, words)
            ws->values[w] = 0;
    for (uint32_t input = first_block || problem->listed ? 0 : 10; input < problem->inputs;
         input++) {
        uint32_t *const column = node_column(ws, input + 1);
        const word none = {0};
        if (problem->listed)
            EACH_WORD (w, words)
                WORD(column + w) = WORD(table_column(problem, input) + first_word + w);
        else if (input >= 10)
            EACH_WORD (w, words)
                WORD(column + w) = none + table_input_bits(problem, input, first_word);
        else
            EACH_LANE (w, words)
                column[w] = table_input_bits(problem, input, w);
    }
}

/* Rows with at least one wrong output, at least two, and at least three, in the first three sets.
 */
HOT_FN void compare_bits(const struct workspace *ws, uint32_t first_word)
{
    const struct problem *problem = ws->problem;
    const uint32_t words = problem->block_words;
    EACH_WORD (w, words) {
        word once = {0}, twice = {0}, thrice = {0};
        for (uint32_t output = 0; output < problem->outputs; output++) {
            const word wrong =
                outside_bounds(literal_word(ws, ws->outputs[output], w),
                               WORD(table_bound(problem, output, 0) + first_word + w),
                               WORD(table_bound(problem, output, 1) + first_word + w));
            thrice |= twice & wrong;
            twice |= once & wrong;
            once |= wrong;
        }
        WORD(ws->sets + w) = once;
        WORD(ws->sets + words + w) = twice;
        WORD(ws->sets + 2 * (size_t)words + w) = thrice;
    }
}

HOT_FN uint32_t comparison_work(const struct workspace *ws)
{
    return WORK_MOVE + (ws->numeric ? 8 : 4) * ws->num_outputs + ws->problem->inputs;
}

HOT_FN uint32_t limit_work(const struct workspace *ws)
{
    return 4 * ws->num_outputs + 4 * ws->problem->ceiling_columns + ws->problem->weight_columns;
}

HOT_FN struct number_rows table_numbers_at(const struct problem *problem, uint32_t w)
{
    const struct number_rows rows = {table_bound(problem, 0, 0) + w,
                                     problem->blocks * problem->block_words};
    return rows;
}

/* Leaves a simulated block's errors in their columns. */
HOT_FN void find_errors(struct workspace *ws, uint32_t first_word, struct totals *totals)
{
    const struct job *job = ws->job;
    uint32_t bits = 0;
    EACH_WORD (w, ws->problem->block_words)
        bits = greater(bits, write_errors(ws, table_numbers_at(ws->problem, first_word + w), w));
    bits = lanes_max(bits); /* so that all lanes loop alike */
    EACH_WORD (w, job->means ? ws->problem->block_words : 0) {
        const struct number_rows rows = table_numbers_at(ws->problem, first_word + w);
        if (bounds_mean(job, MEAN_ABSOLUTE))
            totals->absolute += weigh_errors(ws, rows, w, bits, MEAN_ABSOLUTE);
        if (bounds_mean(job, MEAN_SQUARED))
            totals->squared += weigh_errors(ws, rows, w, bits, MEAN_SQUARED);
        if (bounds_mean(job, MEAN_RELATIVE))
            totals->relative += weigh_errors(ws, rows, w, bits, MEAN_RELATIVE);
    }
    ws->spent += comparison_work(ws) + means_work(ws);
}

HOT_FN struct totals sum_over_lanes(const struct totals *own)
{
    const struct totals totals = {lanes_sum128(own->absolute), lanes_sum128(own->squared),
                                  lanes_sum128(own->relative)};
    return totals;
}

HOT_FN struct totals most_totals(const struct job *job)
{
    const struct totals most = {job->most_totals[MEAN_ABSOLUTE], job->most_totals[MEAN_SQUARED],
                                job->most_totals[MEAN_RELATIVE]};
    return most;
}

/* A bit for each mean that is too large. */
HOT_FN uint32_t means_exceeded(const struct totals *totals, struct totals most)
{
    return (uint32_t)(totals->absolute > most.absolute) << MEAN_ABSOLUTE |
           (uint32_t)(totals->squared > most.squared) << MEAN_SQUARED |
           (uint32_t)(totals->relative > most.relative) << MEAN_RELATIVE;
}

/* Keeps the failing rows of a full table's word that are nearest the origin; returns the distance.
 */
HOT_FN uint32_t keep_nearest(const struct job *job, uint32_t *rows, uint32_t w)
{
    uint32_t nearest = UINT32_MAX, of_word = 0, input = 5;
    NO_UNROLL /* or the kernel's reconvergence points double */
        for (uint32_t differing = w ^ job->origin / 32; differing; differing >>= 1) of_word +=
        job->distances[input++] & spread(differing);
    for (uint32_t left = *rows; left; left &= left - 1) {
        const uint32_t bit = lowest_bit(left);
        uint32_t distance = 0;
        for (input = 0; input < 5; input++)
            distance += job->distances[input] & spread((bit ^ job->origin) >> input);
        if (distance <= nearest)
            *rows = (distance == nearest ? *rows : 0) | 1u << bit;
        nearest = lesser(nearest, distance);
    }
    return of_word + nearest;
}

/* The same for the rows around which the outputs change least; returns how much. */
HOT_FN uint32_t keep_least_sensitive(const struct problem *problem, uint32_t *rows, uint32_t w)
{
    uint32_t sensitivity = 0;
    /* Unrolled, this doubles the kernel's reconvergence points. */
    NO_UNROLL
    for (uint32_t bit = SENSITIVITY_BITS; bit-- > 0;) {
        const uint32_t lower =
            *rows & ~in_device_memory(
                        problem->sensitivity)[bit * problem->blocks * problem->block_words + w];
        *rows = lower ? lower : *rows;
        sensitivity = 2 * sensitivity + !lower;
    }
    return sensitivity;
}

/* Whether the rows are taken from the origin outwards. */
HOT_FN bool is_ordered(const struct job *job)
{
    return job->curriculum == CURRICULUM_NEAREST || job->curriculum == CURRICULUM_LEAST_SENSITIVE;
}

/* The word's best failing row under a key that orders it among all: the curriculum, then chance. */
HOT_FN uint64_t nominate_row(const struct workspace *ws, uint32_t w, uint32_t table_word,
                             uint32_t salt)
{
    const struct problem *problem = ws->problem;
    uint32_t rows = ws->sets[w], rank = 0;
    if (ws->job->curriculum == CURRICULUM_LEAST_WRONG) {
        for (; rank < 2 && !(rows & ~ws->sets[(rank + 1) * problem->block_words + w]); rank++) {
        }
        if (rank < 2)
            rows &= ~ws->sets[(rank + 1) * problem->block_words + w];
    } else if (is_ordered(ws->job) && problem->listed) { /* a list is sorted by distance */
        rank = log2_fixed(table_word + 1) >> 7;
    } else if (is_ordered(ws->job)) {
        rank = ws->job->curriculum == CURRICULUM_LEAST_SENSITIVE
                   ? keep_least_sensitive(problem, &rows, table_word)
                   : keep_nearest(ws->job, &rows, table_word);
    }
    const uint32_t chance = scramble(table_word, salt), turn = chance % 32;
    const uint32_t bit = (lowest_bit(rows >> turn | rows << (32 - turn) % 32) + turn) % 32;
    return (uint64_t)(rank << 12 | chance >> 20) << 32 | (32 * table_word + bit);
}

/* The rows that have counted against a limit so far. */
struct excess {
    uint32_t rows;
    uint64_t weight;  /* of a number's rows only */
    uint64_t nominee; /* this lane's */
};

/* Adds the rows of the first set. */
HOT_FN void add_excess(const struct workspace *ws, uint32_t first_word, uint32_t salt,
                       struct excess *excess)
{
    const uint32_t words = ws->problem->block_words;
    lanes_sync();
    uint32_t here = 0;
    EACH_WORD (w, words)
        here += word_count(WORD(ws->sets + w));
    here = lanes_sum(here);
    excess->rows += here;
    EACH_LANE (w, here ? words : 0) {
        const uint64_t key = ws->sets[w] ? nominate_row(ws, w, first_word + w, salt) : UINT64_MAX;
        excess->nominee = key < excess->nominee ? key : excess->nominee;
    }
}

/* Rows are learnt about as often as they weigh: the lightest that a check takes is drawn for it,
 * each with half the chance of twice its weight. In one check of four it takes any weight but 0. */
HOT_FN word heavy_rows(const struct problem *problem, struct number_rows rows, uint32_t salt)
{
    const struct weighting weighting = weighting_of(problem, false);
    const uint32_t halvings = salt >> 30 ? 1 + lowest_bit(salt >> 14 | 1u << 15) : 32;
    word heavy = {0};
    NO_UNROLL
    for (uint32_t bit = weighting.columns - lesser(weighting.columns, halvings);
         bit < weighting.columns; bit++)
        heavy |= weight_bit(rows, weighting, bit);
    return heavy;
}

/* Adds the block's rows whose error passes the leeway. Where rows count `by_weight`, only heavy
 * ones are nominated. */
LANE_FN void add_rows_beyond(struct workspace *ws, uint32_t first_word, struct leeway leeway,
                             bool by_weight, uint32_t salt, struct excess *excess)
{
    const struct problem *problem = ws->problem;
    const uint32_t words = problem->block_words, before = excess->rows;
    const bool weighs = by_weight && problem->weight_columns;
    uint64_t weight = 0;
    lanes_sync();
    EACH_WORD (w, words) {
        const struct number_rows rows = table_numbers_at(problem, first_word + w);
        const word none = {0}, beyond = rows_beyond(ws, rows, w, leeway);
        WORD(ws->sets + w) = beyond;
        if (weighs) {
            weight += weigh_rows(problem, rows, beyond);
            WORD(ws->sets + w) &= heavy_rows(problem, rows, salt);
        }
        WORD(ws->sets + words + w) = WORD(ws->sets + 2 * (size_t)words + w) = none;
    }
    add_excess(ws, first_word, salt, excess);
    excess->weight += weighs ? lanes_sum64(weight) : excess->rows - before;
    ws->spent += limit_work(ws);
}

/* Holds a block's errors against a limit. Returns whether that is broken by now. */
HOT_FN bool breaks_limit(struct workspace *ws, const struct row_limit *limit, bool by_weight,
                         uint32_t first_word, uint32_t salt, struct excess *excess)
{
    if (!limit->applies)
        return false;
    const struct leeway leeway = {limit->tolerance, 0};
    add_rows_beyond(ws, first_word, leeway, by_weight, salt, excess);
    return excess->weight > limit->weight;
}

HOT_FN uint32_t nominated_row(const struct excess *excess)
{
    return excess->rows ? (uint32_t)lanes_min64(excess->nominee) : (uint32_t)NO_ROW;
}

/* A row that is too far off is learnt before one that is only one wrong row too many. */
HOT_FN void add_limits_to_verdict(const struct job *job, struct excess worst, struct excess wrong,
                                  struct verdict *verdict)
{
    const bool too_far = worst.weight > job->worst.weight;
    const bool too_many = wrong.weight > job->wrong.weight;
    const bool otherwise_within =
        verdict->loss <= job->budget && !means_exceeded(&verdict->totals, most_totals(job));
    verdict->over_limit = too_far || too_many;
    verdict->row_is_exact = too_many && !too_far && (otherwise_within || verdict->row == NO_ROW);
    verdict->wrong_weight = wrong.weight;
    if (too_far || verdict->row_is_exact)
        verdict->row = too_far ? nominated_row(&worst) : nominated_row(&wrong);
    if (too_many)
        verdict->failing_rows =
            greater(verdict->failing_rows, lesser64(wrong.weight - job->wrong.weight, wrong.rows));
}

HOT_FN bool has_screens(const struct workspace *ws)
{
    return ws->numeric && ws->job->screen_blocks;
}

/* Of a check that guards, with one block more for loading the sample again. */
HOT_FN uint32_t guarding_check_work(const struct workspace *ws)
{
    const struct job *job = ws->job;
    const uint32_t limits = 1 + job->worst.applies + job->wrong.applies;
    return ((has_screens(ws) ? job->screen_blocks : ws->problem->blocks) + 1) *
           (simulation_work(ws->num_gates, ws->problem->block_words) + comparison_work(ws) +
            (ws->numeric ? means_work(ws) + limits * limit_work(ws) : 0));
}

/* Which blocks a check looks at. */
struct coverage {
    uint32_t blocks; /* all, or a screen's */
    uint32_t first;  /* of a job with screens */
    bool any_row;    /* it may stop as soon as the circuit has failed */
};

/* Steps of the golden ratio spread any first few blocks evenly over a full table. */
HOT_FN uint32_t scattered_block(const struct problem *problem, uint32_t first, uint32_t visited)
{
    const uint32_t step = (uint32_t)((uint64_t)problem->blocks * 0x9e3779b9u >> 32) | 1;
    return (first + visited * step) & (problem->blocks - 1);
}

/* What a check of a number has found so far, beside its failing rows. */
struct number_check {
    struct totals totals;
    struct excess worst, wrong;
};

/* Returns whether the circuit has failed by now. */
HOT_FN bool compare_numbers(struct workspace *ws, uint32_t first_word, struct leeway leeway,
                            uint32_t salt, struct excess *failing, struct number_check *found)
{
    const struct job *job = ws->job;
    find_errors(ws, first_word, &found->totals);
    add_rows_beyond(ws, first_word, leeway, job->budget != 0, salt, failing);
    const bool too_far = breaks_limit(ws, &job->worst, false, first_word, salt, &found->worst);
    return too_far || failing->weight > job->budget ||
           breaks_limit(ws, &job->wrong, true, first_word, salt, &found->wrong);
}

/* Overwrites the values of all nodes. */
LANE_FN struct verdict check(struct workspace *ws, struct leeway leeway, struct coverage coverage)
{
    const struct problem *problem = ws->problem;
    const struct job *job = ws->job;
    const uint32_t words = problem->block_words, salt = draw(&ws->stream);
    const uint32_t start = is_ordered(job) ? job->origin / (32 * words) : salt % problem->blocks;
    const uint32_t enough = coverage.any_row ? 1 : ENOUGH_BLOCKS;
    const bool scatters = has_screens(ws) && coverage.any_row;
    struct excess failing = {0, 0, UINT64_MAX};
    struct number_check found = {{0, 0, 0}, failing, failing};
    uint32_t visited = 0;
    NO_UNROLL
    while (visited < (scatters ? coverage.blocks : problem->blocks)) {
        const uint32_t block = scatters ? scattered_block(problem, coverage.first, visited)
                               : problem->listed
                                   ? (start + visited) % problem->blocks
                                   : in_device_memory(problem->block_order)[visited] ^ start;
        load_block_inputs(ws, block * words, visited++ == 0);
        simulate(ws, ws->order, ws->num_gates, words, NO_SLOT);
        bool failed;
        if (ws->numeric) {
            failed = compare_numbers(ws, block * words, leeway, salt, &failing, &found);
        } else {
            compare_bits(ws, block * words);
            add_excess(ws, block * words, salt, &failing);
            ws->spent += comparison_work(ws);
            failed = failing.rows > job->budget;
        }
        if (failed && visited >= enough)
            break;
        /* The epoch will be dropped, so the verdict does not matter. */
        if (visited % BLOCKS_BETWEEN_STOPS == 0 && is_stopped(ws->stop)) {
            ws->spent = greater(ws->spent, ws->work);
            break;
        }
    }
    lanes_sync();
    struct verdict verdict = {
        ws->numeric ? failing.weight : failing.rows,
        (uint32_t)((uint64_t)failing.rows * (16 * problem->blocks / greater(visited, 1)) / 16),
        nominated_row(&failing),
        false,
        false,
        {0, 0, 0},
        0};
    if (ws->numeric && job->means)
        verdict.totals = sum_over_lanes(&found.totals);
    if (ws->numeric)
        add_limits_to_verdict(job, found.worst, found.wrong, &verdict);
    return verdict;
}
