/* Simulating the circuit on the whole table, to pass it or to choose a row that it fails. */
#pragma once
#include "kernels/operators/limits.h"

/* Once a large table has shown that the circuit fails, this many blocks are enough to choose from.
 */
enum { ENOUGH_BLOCKS = 64 };

enum { BLOCKS_BETWEEN_STOPS = 32 };

struct verdict {
    uint64_t loss; /* the weight of the failing rows */
    uint32_t failing_rows;
    uint32_t row;      /* one of them, or NO_ROW */
    bool over_limit;   /* one of the job's row limits is broken */
    bool row_is_exact; /* it was chosen because too many rows are wrong */
    struct totals totals;
    uint64_t wrong_weight; /* if the job limits it */
};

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
