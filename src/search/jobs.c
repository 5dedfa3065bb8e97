#include "search/jobs.h"

#include "search/error_limits.h"

enum {
    USUAL_MOVE_WORK = 400,
    SCREENED_WORK = 1000, /* of an epoch with screens, for each block: about that of a full check */
    SCREENED_ROWS = 16    /* times the new rows that such an epoch has room for */
};

bool whole_table_suits(const struct context *context, uint32_t gates, uint32_t sample_rows)
{
    enum { MOST_BYTES = 32 << 20 };
    const struct bounds *bounds = &context->settings->goal.bounds;
    const uint64_t words = context->encoding->problem.whole_words;
    if (!words || bounds_have_mean(bounds) || 4 * words * gates > MOST_BYTES)
        return false;
    const uint64_t needed =
        sample_rows ? 2 * sample_rows : (uint64_t)context->tuning->needed_rows * gates;
    return words == GROUP_WORDS || 32 * words <= needed;
}

/* A circuit fills up with gates that cost little next to the temperature, so cheap gates approach
 * their price only as the attempt cools. A borrowed XOR gets dearer until it is worth three ANDs,
 * and a wary attempt's gets cheaper until it has its price. */
static void set_costs(const struct context *context, const struct attempt *attempt, struct job *job)
{
    const struct pricing *pricing = context->encoding->pricing;
    const uint32_t unit = attempt_unit(&context->schedule, attempt);
    const uint32_t floor =
        unit < pricing->gate_cost
            ? unit
            : lesser(unit, context->tuning->cheap_gate_floor * job->temperature / 100);
    job->use_xor =
        pricing->has_xor || (attempt->strategy.xor_use == XOR_BORROWED && attempt->cycles == 0);
    const struct mapping inverter = pricing->library.inverter;
    job->least_cost = floor;
    job->inverter_cost = greater(inverter.cost, inverter.type == GATE_NOT ? 0 : floor);
    job->and_cost = greater(pricing->and_price, floor);
    job->xor_cost = greater(pricing->xor_price, floor);
    if (!pricing->has_xor) {
        const uint32_t start = pricing->and_price * context->tuning->borrowed_xor / 3;
        job->xor_cost = start + (3 * pricing->and_price - start) *
                                    cycle_progress(&context->schedule, attempt) / 1000;
    } else if (attempt->strategy.xor_use == XOR_WARY) {
        const uint32_t extra = pricing->xor_price * (context->tuning->wary_xor - 100) / 100;
        job->xor_cost += extra * (1000 - cycle_progress(&context->schedule, attempt)) / 1000;
    }
}

/* In sixteenths of the strategy's moves for each row. Among many walkers some digest a row quickly,
 * and the last few wrong rows teach little. */
static uint32_t patience(const struct context *context, const struct attempt *attempt)
{
    const uint64_t wrong = attempt->census.least.nearest >> 32,
                   rows = context->encoding->specified_rows;
    const uint32_t sixteenths =
        attempt->fresh || 16 * wrong >= rows ? 16 : greater(2, (uint32_t)(256 * wrong / rows));
    return context->schedule.walkers >= context->tuning->crowd ? sixteenths / 2 : sixteenths;
}

/* All walkers of an attempt check after the same work, so that they take on rows in step. */
static uint32_t check_interval(const struct context *context, const struct attempt *attempt)
{
    const struct problem *problem = &context->encoding->problem;
    const uint32_t gates = greater(mean_gates(attempt) + 8, problem->inputs + problem->outputs);
    const uint64_t move_work = USUAL_MOVE_WORK + gates * (2 + mean_rows(attempt) / 1024);
    const uint64_t work =
        move_work * attempt->strategy.moves_a_row * gates * patience(context, attempt) / 16;
    return work < UINT32_MAX ? (uint32_t)work : UINT32_MAX;
}

/* A patch that serves one row dies when that row is forgotten, and one that serves many comes back.
 * So a circuit that is still learning rows by heart gets room for more only slowly. */
static uint32_t rows_while_growing(const struct context *context, const struct attempt *attempt,
                                   uint32_t most)
{
    if (mean_rows(attempt) > context->tuning->rows_by_heart * mean_gates(attempt))
        return most;
    const uint64_t age = context->epoch - attempt->birth;
    const uint64_t rows = context->tuning->first_rows + context->tuning->row_ration * age /
                                                            (1ull + attempt->strategy.moves_a_row);
    return rows < most ? (uint32_t)rows : most;
}

static uint32_t most_rows(const struct context *context, const struct attempt *attempt)
{
    const uint32_t most = 32 * max_sample_words(&context->encoding->problem);
    if (attempt->regime == REGIME_REPAIR)
        return rows_while_growing(context, attempt, most);
    return attempt->regime == REGIME_GUARD
               ? lesser(most,
                        round_up(context->tuning->guarded_rows * mean_gates(attempt) + 1, 1024))
               : most;
}

/* What it adds to a row's distance from the origin to differ in the input with this place. */
static uint32_t input_distance(uint32_t tilt, uint32_t place, uint32_t inputs)
{
    if (tilt == TILT_STEEP)
        return 1u << place * 16 / greater(16, inputs);
    return tilt == TILT_GENTLE ? (2 + place % 2) << place / 2 : 1;
}

static void set_distances(const struct context *context, const struct attempt *attempt,
                          struct job *job)
{
    const struct encoding *encoding = context->encoding;
    for (unsigned input = 0; input < MAX_FULL_INPUTS; input++)
        job->distances[input] = (uint16_t)input_distance(
            attempt->strategy.tilt, encoding->input_places[input], encoding->problem.inputs);
}

static uint64_t mix_moves(const struct context *context, const struct attempt *attempt,
                          const struct job *job)
{
    struct tuning tuning = *context->tuning;
    if (attempt->strategy.xor_use == XOR_FAVOURED)
        tuning.move_xor_top = tuning.move_favoured_xor_top;
    const bool swaps =
        context->encoding->problem.numeric ||
        (attempt->strategy.swaps && !attempt->growing && attempt->start != START_EXPANSION);
    return tuning_mix(&tuning, job->mapped_cost && (job->max_depth || job->max_and_depth),
                      swaps ? tuning.move_swap : 0);
}

struct job attempt_job(const struct context *context, const struct attempt *attempt)
{
    const struct pricing *pricing = context->encoding->pricing;
    const struct tuning *tuning = context->tuning;
    const uint32_t gate = pricing->gate_cost;
    const struct bounds *bounds = &context->champions->of_level[attempt->level].bounds;
    struct job job = {
        .check_interval = check_interval(context, attempt),
        .temperature = attempt_unit(&context->schedule, attempt) *
                       attempt_temperature(&context->schedule, attempt) / 1000,
        .regime = attempt->regime,
        .curriculum = attempt->regime == REGIME_GUARD && !attempt->growing
                          ? CURRICULUM_RANDOM
                          : attempt->strategy.curriculum,
        .origin = attempt->strategy.origin,
        .max_rows = most_rows(context, attempt),
        .doubt_cost =
            (attempt->regime == REGIME_REPAIR ? tuning->doubt_while_patching : tuning->doubt) *
            gate,
        .max_depth = bounds->max_depth,
        .max_ands = bounds->max_ands,
        .max_and_depth = bounds->max_and_depth,
        .penalty_cost =
            gate *
            greater(bounds_limit_ands(bounds) ? tuning->and_penalty : tuning->least_penalty,
                    tuning->penalty_by_heat * attempt->strategy.hot / 100) /
            1000,
        .restart = attempt->fresh};
    set_distances(context, attempt, &job);
    set_costs(context, attempt, &job);
    set_error_limits(context, attempt, &job);
    /* Structure is found first, and faster, without regard to inverters, depth and ANDs. */
    const bool needs_shape =
        job.max_depth || bounds_limit_ands(bounds) || !pricing->library.free_inverters;
    job.mapped_cost = needs_shape && !attempt->growing && job.use_xor == pricing->has_xor;
    job.bar = job.mapped_cost == needs_shape ? attempt->best_price : 0;
    job.mix = mix_moves(context, attempt, &job);
    return job;
}

static uint32_t arena_bytes(const struct context *context, const struct job *job,
                            const struct task *task)
{
    return 4 * arena_layout(&context->encoding->problem, job, task, ARENA_COLUMN_PADDING).end;
}

static void make_room(const struct context *context, const struct job *job, uint32_t gates,
                      uint32_t rows, bool out_of_room, struct task *task)
{
    const struct problem *problem = &context->encoding->problem;
    const bool patches = job->regime == REGIME_REPAIR || job->restart;
    const uint32_t spare = out_of_room ? 64 + gates / 2 : (patches ? 24 : 12) + gates / 32;
    task->slots = round_up(problem->inputs + 1 + lesser(gates + spare, problem->max_gates), 32);
    const uint32_t new_rows =
        context->tuning->rows_an_epoch * (job->screen_blocks ? SCREENED_ROWS : 1);
    const uint32_t wanted = greater(rows, lesser(rows + new_rows, job->max_rows));
    task->words =
        job->regime == REGIME_WHOLE ? problem->whole_words : round_up(wanted, GROUP_ROWS) / 32;
}

void size_task(const struct context *context, const struct attempt *attempt, const struct job *job,
               const struct summary *summary, struct task *task)
{
    if (job->restart)
        make_room(context, job, job->use_xor ? attempt->seed_gates : attempt->seed_lowered_gates, 0,
                  attempt->growing, task);
    else
        make_room(context, job, job->use_xor ? summary->most_gates : summary->most_lowered_gates,
                  summary->most_rows, summary->out_of_room, task);
    const uint32_t bytes = arena_bytes(context, job, task),
                   population = context->settings->population;
    task->walkers = greater(1, lesser(population, population * WALKER_BYTES / bytes));
    /* A walker is slower among many, or out of shared memory, and must not hold up the others. */
    const uint32_t crowd = lesser(task->walkers, MULTIPROCESSOR_WALKERS);
    task->work = context->tuning->epoch_work * 14 / (13 + crowd) /
                 (bytes > MULTIPROCESSOR_BYTES ? context->tuning->global_memory_slowdown : 1);
    if (job->screen_blocks)
        task->work = greater(task->work, SCREENED_WORK * context->encoding->problem.blocks);
}
