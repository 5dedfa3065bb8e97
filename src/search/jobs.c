#include "search/jobs.h"

#include "search/schedule.h"

enum {
    EPOCH_WORK = 400000, /* about a thousand moves of a small circuit */
    USUAL_MOVE_WORK = 400,
    SLOWDOWN_IN_GLOBAL_MEMORY = 4,
    /* Rows for each gate: what a sample needs before it stands for the table, and what a guarded
     * one keeps at most. */
    NEEDED_ROWS = 4,
    GUARDED_ROWS = 24
};

uint32_t mean_gates(const struct attempt *attempt)
{
    return attempt->fresh ? attempt->seed_gates
                          : (uint32_t)(attempt->census.sum.gates / attempt->census.sum.islands);
}

uint32_t mean_rows(const struct attempt *attempt)
{
    return attempt->fresh ? 0 : (uint32_t)(attempt->census.sum.rows / attempt->census.sum.islands);
}

bool whole_table_suits(const struct instance *instance, uint32_t gates, uint32_t sample_rows)
{
    enum { MOST_BYTES = 32 << 20 };
    const enum error_metric metric = instance->settings.goal.bounds.metric;
    const uint64_t words = instance->encoding.problem.whole_words;
    if (!words || metric == METRIC_MAE || metric == METRIC_RATE || 4 * words * gates > MOST_BYTES)
        return false;
    const uint64_t needed = sample_rows ? 2 * sample_rows : (uint64_t)NEEDED_ROWS * gates;
    return words == GROUP_WORDS || 32 * words <= needed;
}

static uint32_t capped_error(const struct instance *instance, uint64_t error)
{
    const uint64_t largest = ((uint64_t)1 << lesser(instance->encoding.problem.outputs, 32)) - 1;
    return (uint32_t)(error < largest ? error : largest);
}

uint32_t first_tolerance(const struct instance *instance, unsigned level)
{
    return capped_error(instance,
                        instance->champions[level].bounds.max_error_millionths / BOUND_SCALE);
}

/* A total error that is all there at once goes on the first chance savings, so the first cycle
 * releases it slowly. */
static uint64_t released_budget(const struct instance *instance, const struct attempt *attempt,
                                uint64_t budget)
{
    const uint64_t progress = cycle_progress(instance, attempt) * 3 / 2;
    if (attempt->cycles || attempt->growing || attempt->strategy.source == SOURCE_CHAMPION ||
        progress >= 1000)
        return budget;
    return budget / 1000 * progress / 1000 * progress;
}

static void set_error_bound(const struct instance *instance, const struct attempt *attempt,
                            struct job *job)
{
    const unsigned level = attempt->level;
    const struct encoding *encoding = &instance->encoding;
    const struct bounds *bounds = &instance->champions[level].bounds;
    const uint64_t budget = bounds_error_budget(bounds, encoding->specified_rows);
    if (bounds->metric == METRIC_WCE) {
        job->tolerance = first_tolerance(instance, level);
    } else if (bounds->metric == METRIC_MAE) {
        job->loss = LOSS_TOTAL_ERROR;
        job->budget = released_budget(instance, attempt, budget);
        /* Rare large errors use up the budget and save little, so they are allowed only late. */
        const uint64_t mean = job->budget / (encoding->specified_rows + 1);
        job->tolerance = capped_error(instance, (mean + 1) * 4 << lesser(attempt->cycles, 24));
    } else if (bounds->metric == METRIC_RATE && budget > encoding->hopeless_rows) {
        job->budget = budget - encoding->hopeless_rows;
    }
}

/* A circuit fills up with gates that cost little next to the temperature, so cheap gates approach
 * their price only as the attempt cools. A borrowed XOR gets dearer until it is worth three ANDs.
 */
static void set_costs(const struct instance *instance, const struct attempt *attempt,
                      struct job *job)
{
    const struct pricing *pricing = &instance->encoding.pricing;
    const uint32_t floor = lesser(pricing->gate_cost, 3 * job->temperature / 2);
    job->use_xor = pricing->has_xor || (attempt->strategy.borrows_xor && attempt->cycles == 0);
    job->and_cost = greater(pricing->and_price, floor);
    job->xor_cost = greater(pricing->xor_price, floor);
    if (!pricing->has_xor) {
        const uint32_t start = pricing->and_price * 4 / 3;
        job->xor_cost =
            start + (3 * pricing->and_price - start) * cycle_progress(instance, attempt) / 1000;
    }
}

/* In sixteenths of the strategy's moves for each row. Among many walkers some digest a row quickly,
 * and the last few wrong rows teach little. */
static uint32_t patience(const struct instance *instance, const struct attempt *attempt)
{
    enum { CROWD = 256 };
    const uint64_t walkers = (uint64_t)instance->settings.islands * instance->settings.population;
    const uint64_t wrong = attempt->census.least.nearest >> 32,
                   rows = instance->encoding.specified_rows;
    const uint32_t sixteenths =
        attempt->fresh || 16 * wrong >= rows ? 16 : greater(2, (uint32_t)(256 * wrong / rows));
    return walkers >= CROWD ? sixteenths / 2 : sixteenths;
}

/* All walkers of an attempt check after the same work, so that they take on rows in step. */
static uint32_t check_interval(const struct instance *instance, const struct attempt *attempt)
{
    const struct problem *problem = &instance->encoding.problem;
    const uint32_t gates = greater(mean_gates(attempt) + 8, problem->inputs + problem->outputs);
    const uint64_t move_work = USUAL_MOVE_WORK + gates * (2 + mean_rows(attempt) / 1024);
    const uint64_t work =
        move_work * attempt->strategy.moves_a_row * gates * patience(instance, attempt) / 16;
    return work < UINT32_MAX ? (uint32_t)work : UINT32_MAX;
}

/* A patch that serves one row dies when that row is forgotten, and one that serves many comes back.
 * So a circuit that is still learning rows by heart gets room for more only slowly. */
static uint32_t rows_while_growing(const struct instance *instance, const struct attempt *attempt,
                                   uint32_t most)
{
    enum { FIRST_ROWS = 256, ROWS_A_GATE_BY_HEART = 6 };
    if (mean_rows(attempt) > ROWS_A_GATE_BY_HEART * mean_gates(attempt))
        return most;
    const uint64_t age = instance->status.epochs - attempt->birth;
    const uint64_t rows = FIRST_ROWS + 3 * age / (1ull + attempt->strategy.moves_a_row);
    return rows < most ? (uint32_t)rows : most;
}

static uint32_t most_rows(const struct instance *instance, const struct attempt *attempt)
{
    const uint32_t most = 32 * max_sample_words(&instance->encoding.problem);
    if (attempt->regime == REGIME_REPAIR)
        return rows_while_growing(instance, attempt, most);
    return attempt->regime == REGIME_GUARD
               ? lesser(most, round_up(GUARDED_ROWS * mean_gates(attempt) + 1, 1024))
               : most;
}

/* What it adds to a row's distance from the origin to differ in the input with this place. */
static uint32_t input_distance(uint32_t tilt, uint32_t place, uint32_t inputs)
{
    if (tilt == TILT_STEEP)
        return 1u << place * 16 / greater(16, inputs);
    return tilt == TILT_GENTLE ? (2 + place % 2) << place / 2 : 1;
}

static void set_distances(const struct instance *instance, const struct attempt *attempt,
                          struct job *job)
{
    const struct encoding *encoding = &instance->encoding;
    for (unsigned input = 0; input < MAX_FULL_INPUTS; input++)
        job->distances[input] = (uint16_t)input_distance(
            attempt->strategy.tilt, encoding->input_places[input], encoding->problem.inputs);
}

struct job attempt_job(const struct instance *instance, const struct attempt *attempt)
{
    const struct pricing *pricing = &instance->encoding.pricing;
    const uint32_t gate = pricing->gate_cost;
    struct job job = {.check_interval = check_interval(instance, attempt),
                      .temperature = gate * attempt_temperature(instance, attempt) / 1000,
                      .regime = attempt->regime,
                      .curriculum = attempt->regime == REGIME_GUARD && !attempt->growing
                                        ? CURRICULUM_RANDOM
                                        : attempt->strategy.curriculum,
                      .origin = attempt->strategy.origin,
                      .max_rows = most_rows(instance, attempt),
                      .doubt_cost = (attempt->regime == REGIME_REPAIR ? 12 : 4) * gate,
                      .swaps = instance->encoding.problem.numeric ||
                               (attempt->strategy.swaps && !attempt->growing &&
                                attempt->start != START_EXPANSION),
                      .max_depth = instance->champions[attempt->level].bounds.max_depth,
                      .penalty_cost = gate * greater(2000, 17 * attempt->strategy.hot / 10) / 1000,
                      .restart = attempt->fresh};
    set_distances(instance, attempt, &job);
    set_costs(instance, attempt, &job);
    set_error_bound(instance, attempt, &job);
    /* Structure is found first, and faster, without regard to inverters and depth. */
    const bool needs_shape = job.max_depth || !pricing->library.free_inverters;
    job.mapped_cost = needs_shape && !attempt->growing && job.use_xor == pricing->has_xor;
    job.bar = job.mapped_cost == needs_shape ? attempt->best_price : 0;
    return job;
}

static uint32_t arena_bytes(const struct instance *instance, const struct job *job,
                            const struct task *task)
{
    return 4 * arena_layout(&instance->encoding.problem, job, task, ARENA_COLUMN_PADDING).end;
}

static void make_room(const struct instance *instance, const struct job *job, uint32_t gates,
                      uint32_t rows, bool out_of_room, struct task *task)
{
    enum { ROWS_AN_EPOCH = 24 };
    const struct problem *problem = &instance->encoding.problem;
    const bool patches = job->regime == REGIME_REPAIR || job->restart;
    const uint32_t spare = out_of_room ? 64 + gates / 2 : (patches ? 24 : 12) + gates / 32;
    task->slots = round_up(problem->inputs + 1 + lesser(gates + spare, problem->max_gates), 32);
    const uint32_t wanted = greater(rows, lesser(rows + ROWS_AN_EPOCH, job->max_rows));
    task->words =
        job->regime == REGIME_WHOLE ? problem->whole_words : round_up(wanted, GROUP_ROWS) / 32;
}

void size_task(const struct instance *instance, const struct job *job,
               const struct summary *summary, struct task *task)
{
    const struct attempt *attempt = instance->archipelago.attempts + task->attempt;
    if (job->restart)
        make_room(instance, job, job->use_xor ? attempt->seed_gates : attempt->seed_lowered_gates,
                  0, attempt->growing, task);
    else
        make_room(instance, job, job->use_xor ? summary->most_gates : summary->most_lowered_gates,
                  summary->most_rows, summary->out_of_room, task);
    const uint32_t bytes = arena_bytes(instance, job, task),
                   population = instance->settings.population;
    task->walkers = greater(1, lesser(population, population * WALKER_BYTES / bytes));
    /* A walker is slower among many, or out of shared memory, and must not hold up the others. */
    const uint32_t crowd = lesser(task->walkers, MULTIPROCESSOR_WALKERS);
    task->work = EPOCH_WORK * 14 / (13 + crowd) /
                 (bytes > MULTIPROCESSOR_BYTES ? SLOWDOWN_IN_GLOBAL_MEMORY : 1);
}
