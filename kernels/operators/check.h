/* Simulating the circuit on the whole table, to pass it or to choose a row that it fails. */
#pragma once
#include "kernels/operators/simulate.h"

/* Once a large table has shown that the circuit fails, this many blocks are enough to choose from.
 */
enum { ENOUGH_BLOCKS = 64 };

enum { BLOCKS_BETWEEN_STOPS = 32 };

struct verdict {
    uint64_t loss;
    uint32_t failing_rows;
    uint32_t row;        /* one of them, or NO_ROW */
    bool over_limit;     /* one of the job's row limits is broken */
    bool row_is_exact;   /* it was chosen because too many rows are wrong */
    uint32_t wrong_rows; /* if the job limits them */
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

/* Rows whose error passes the tolerance, in the first set. Returns this lane's sum of errors. */
HOT_FN uint64_t compare_numbers(const struct workspace *ws, uint32_t first_word, uint32_t tolerance)
{
    const struct problem *problem = ws->problem;
    const uint32_t words = problem->block_words;
    uint64_t total = 0;
    EACH_WORD (w, words) {
        const uint32_t at = first_word + w;
        const word none = {0};
        const word specified =
            ~(WORD(table_bound(problem, 0, 0) + at) ^ WORD(table_bound(problem, 0, 1) + at));
        word negative = none, borrow = none, beyond = none;
        for (uint32_t output = 0; output < problem->outputs; output++)
            negative = still_less(negative, literal_word(ws, ws->outputs[output], w),
                                  WORD(table_bound(problem, output, 0) + at));
        /* Complementing both numbers swaps them, so the difference comes out positive. */
        for (uint32_t output = 0; output < problem->outputs; output++) {
            const word x = literal_word(ws, ws->outputs[output], w) ^ negative;
            const word y = WORD(table_bound(problem, output, 0) + at) ^ negative;
            const word error = (x ^ y ^ borrow) & specified;
            borrow = still_less(borrow, x, y);
            beyond = still_less(beyond, none + spread(tolerance >> output), error);
            total += (uint64_t)word_count(error) << output;
        }
        WORD(ws->sets + w) = beyond;
        WORD(ws->sets + words + w) = WORD(ws->sets + 2 * (size_t)words + w) = none;
    }
    return total;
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

HOT_FN uint32_t comparison_work(const struct workspace *ws)
{
    return WORK_MOVE + (ws->numeric ? 12 : 4) * ws->num_outputs + ws->problem->inputs;
}

/* The rows that have counted against a limit so far. */
struct excess {
    uint32_t rows;
    uint64_t nominee; /* this lane's */
};

/* Adds the rows of the first set. */
HOT_FN void add_excess(struct workspace *ws, uint32_t first_word, uint32_t salt,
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
    ws->spent += comparison_work(ws);
}

/* Holds a simulated block against a limit. Returns whether that is broken by now. */
HOT_FN bool breaks_limit(struct workspace *ws, const struct row_limit *limit, uint32_t first_word,
                         uint32_t salt, struct excess *excess)
{
    if (!ws->numeric || !limit->applies)
        return false;
    lanes_sync();
    compare_numbers(ws, first_word, limit->tolerance);
    add_excess(ws, first_word, salt, excess);
    return excess->rows > limit->rows;
}

/* A row that is too far off is learnt before one that is only one wrong row too many. */
HOT_FN void add_limits_to_verdict(const struct job *job, struct excess worst, struct excess wrong,
                                  struct verdict *verdict)
{
    const bool too_far = worst.rows > job->worst.rows, too_many = wrong.rows > job->wrong.rows;
    verdict->over_limit = too_far || too_many;
    verdict->row_is_exact =
        too_many && !too_far && (verdict->loss <= job->budget || verdict->row == NO_ROW);
    verdict->wrong_rows = wrong.rows;
    if (too_far || verdict->row_is_exact)
        verdict->row = (uint32_t)lanes_min64(too_far ? worst.nominee : wrong.nominee);
    if (too_many)
        verdict->failing_rows = greater(verdict->failing_rows, wrong.rows - job->wrong.rows);
}

/* With one block more for loading the sample again. */
HOT_FN uint32_t full_check_work(const struct workspace *ws)
{
    return (ws->problem->blocks + 1) *
           (simulation_work(ws->num_gates, ws->problem->block_words) + comparison_work(ws));
}

/* Overwrites the values of all nodes. With `any_row`, it stops as soon as the circuit has failed.
 */
LANE_FN struct verdict check(struct workspace *ws, uint32_t tolerance, bool any_row)
{
    const struct problem *problem = ws->problem;
    const struct job *job = ws->job;
    const uint32_t words = problem->block_words, salt = draw(&ws->stream);
    const uint32_t start = is_ordered(job) ? job->origin / (32 * words) : salt % problem->blocks;
    const uint32_t enough = any_row ? 1 : ENOUGH_BLOCKS;
    struct excess failing = {0, UINT64_MAX}, worst = failing, wrong = failing;
    uint64_t error = 0;
    uint32_t visited = 0;
    NO_UNROLL
    while (visited < problem->blocks) {
        const uint32_t block = problem->listed
                                   ? (start + visited) % problem->blocks
                                   : in_device_memory(problem->block_order)[visited] ^ start;
        load_block_inputs(ws, block * words, visited++ == 0);
        simulate(ws, ws->order, ws->num_gates, words, NO_SLOT);
        if (ws->numeric)
            error += compare_numbers(ws, block * words, tolerance);
        else
            compare_bits(ws, block * words);
        add_excess(ws, block * words, salt, &failing);
        const bool failed = (job->loss == LOSS_FAILING_ROWS && failing.rows > job->budget) ||
                            breaks_limit(ws, &job->worst, block * words, salt, &worst) ||
                            breaks_limit(ws, &job->wrong, block * words, salt, &wrong);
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
        job->loss == LOSS_FAILING_ROWS ? failing.rows : lanes_sum64(error),
        (uint32_t)((uint64_t)failing.rows * (16 * problem->blocks / greater(visited, 1)) / 16),
        failing.rows ? (uint32_t)lanes_min64(failing.nominee) : (uint32_t)NO_ROW,
        false,
        false,
        0};
    if (ws->numeric)
        add_limits_to_verdict(job, worst, wrong, &verdict);
    return verdict;
}
